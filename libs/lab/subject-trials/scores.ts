import type { About, CompleteArticle } from '../../events/index.ts';
import type { Names } from '../../news/subjects/index.ts';
import { tally } from '../../platform/collections/index.ts';
import type { SubjectLabel } from './labels.ts';

const COMMONEST_NAMES = 20;

/** A story, with the labels of those of its articles that have one. */
export interface Told {
  about: About;
  labels: SubjectLabel[];
}

/** Undefined where there is nothing to measure. */
function share(verdicts: readonly (boolean | number)[]): number | undefined {
  return verdicts.length > 0
    ? verdicts.reduce((sum: number, each) => sum + Number(each), 0) / verdicts.length
    : undefined;
}

/** Holds each labelled article against its story's `about`. */
export function scoreSubjects(stories: readonly Told[], articles: readonly CompleteArticle[], names: Names) {
  const pairs = stories.flatMap(({ about, labels }) => labels.map((label) => ({ about, label })));
  const placed = pairs.filter(({ label }) => label.countries.length > 0);
  const searches = commonestNames(
    pairs.map(({ label }) => label),
    articles,
  ).map((name) => {
    const ids = names.idsOf(name);
    const isFound = ({ about }: { about: About }) => about.entities.some(({ id }) => ids.includes(id));
    const has = (label: SubjectLabel) => label.entities?.includes(name) ?? false;
    return {
      right: stories
        .filter((story) => story.labels.length > 0 && isFound(story))
        .map(({ labels }) => labels.some(has)),
      recall: share(pairs.filter(({ label }) => has(label)).map(isFound)) ?? 0,
    };
  });
  return {
    topic: share(pairs.map(({ about, label }) => about.topic === label.topic)),
    routinePrecision: share(pairs.filter(({ about }) => about.routine).map(({ label }) => label.routine)),
    routineRecall: share(pairs.filter(({ label }) => label.routine).map(({ about }) => about.routine)),
    countryPrecision: share(
      placed.flatMap(({ about, label }) => about.countries.map((each) => label.countries.includes(each))),
    ),
    countryRecall: share(
      placed.map(({ about, label }) => about.countries.includes(label.countries[0] ?? '')),
    ),
    namePrecision: share(searches.flatMap(({ right }) => right)),
    nameRecall: share(searches.map(({ recall }) => recall)),
  };
}

/** Those that other languages name most, of the names that some English article spells out. */
function commonestNames(labels: readonly SubjectLabel[], articles: readonly CompleteArticle[]): string[] {
  const english = new Map(
    articles.filter(({ lang }) => lang === 'en').map(({ id, title, text }) => [id, `${title} ${text}`]),
  );
  const spelled = [...english.values()].join('\n');
  return [...tally(labels.flatMap(({ id, entities = [] }) => (english.has(id) ? [] : entities)))]
    .filter(([name]) => spelled.includes(name))
    .sort(([, a], [, b]) => b - a)
    .slice(0, COMMONEST_NAMES)
    .map(([name]) => name);
}
