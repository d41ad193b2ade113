import { compile, type Test } from './compile.ts';
import type { Context } from './names.ts';
import type { Query } from './query.ts';
import { labelOf, type Searchable } from './searchable.ts';

/** Tells why a story matches, as the parts of the query that it has; undefined if it does not match. */
export type Matcher = (story: Searchable) => string | undefined;

const OUTLET = labelOf('outlet', '');

/** Make it anew when a name is corrected. */
export function matcherOf(query: Query, context: Context): Matcher {
  return matcherOfTest(compile(query, context));
}

export function matcherOfTest(test: Test): Matcher {
  return (story) => {
    const reasons = reasonsOf(test, story);
    return reasons && ([...new Set(reasons)].join(', ') || 'nothing rules it out');
  };
}

function reasonsOf(test: Test, story: Searchable): string[] | undefined {
  switch (test.kind) {
    case 'all': {
      const reasons: string[] = [];
      for (const each of test.of) {
        const more = reasonsOf(each, story);
        if (!more) return undefined;
        reasons.push(...more);
      }
      return reasons;
    }
    case 'any':
      for (const each of test.of) {
        const reasons = reasonsOf(each, story);
        if (reasons) return reasons;
      }
      return undefined;
    case 'not':
      return reasonsOf(test.of, story) ? undefined : [];
    case 'labels':
      return test.labels.some((label) => story.labels.has(label)) ? [test.why] : undefined;
    case 'text':
      return test.forms.some(({ terms, isStart }) => story.text().includes(` ${terms}${isStart ? '' : ' '}`))
        ? [test.why]
        : undefined;
    case 'only-outlets': {
      const outlets = [...story.labels].filter((label) => label.startsWith(OUTLET));
      return outlets.length > 0 && outlets.every((label) => test.labels.includes(label))
        ? outlets
        : undefined;
    }
  }
}
