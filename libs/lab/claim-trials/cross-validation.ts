import {
  type ComparedArticle,
  fitClaims,
  type LabelledGroup,
  type VectorOf,
} from '../../news/claims/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { groupOfCase, type LabelledCase } from './groups.ts';
import { accuracyOf, compare, MATCHERS, type Matcher, matchersOf, verdictOn } from './trial.ts';

/** Cases named `M000-1` and `M000-2` are of one event, and so are held out together. */
function foldOf({ id }: LabelledCase): string {
  return id.replace(/-[^-]*$/, '');
}

/** Scores each fold of the cases with a matcher that was fitted on the other folds, and on any further groups. */
export function crossValidate(
  cases: readonly LabelledCase[],
  vectorOf: VectorOf,
  further: readonly LabelledGroup[] = [],
) {
  const folds = new Set(cases.map(foldOf));
  if (folds.size < 2) {
    throw new Failure(
      'cross-validation needs two events or more; cases named NAME-1, NAME-2, ... are of one',
    );
  }
  const trials = [...folds].flatMap((fold) => {
    const others = cases.filter((one) => foldOf(one) !== fold);
    const matchers = matchersOf(fitClaims([...further, ...others.map(groupOfCase)], vectorOf), vectorOf);
    return cases.flatMap((one) => (foldOf(one) === fold ? { one, matchers } : []));
  });
  return MATCHERS.flatMap((matcher) => {
    const judged = trials.flatMap(({ one, matchers }) => judge(one, matchers[matcher]));
    return (['shared', 'only'] as const).map((verdict) => ({
      matcher,
      verdict,
      folds: folds.size,
      ...accuracyOf(verdict, judged),
    }));
  });
}

function judge({ articles, lines }: LabelledCase, matcher: Matcher) {
  const { claims } = compare(articles, matcher);
  return lines
    .filter(({ label }) => label !== 'partial')
    .map(({ articleId, positions, label }) => {
      const article = articles.find(({ id }) => id === articleId) as ComparedArticle;
      return { label, verdict: verdictOn(claims, article, positions) };
    });
}
