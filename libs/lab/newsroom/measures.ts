import type { Claim, Figure, Quote, Story } from '../../events/index.ts';
import { groupBy } from '../../platform/collections/index.ts';
import { articleOfLine, factsOf, type LabelledStory, lineOf, mainPointsOf } from './labels.ts';

/** One thing that was told, or should have been, held against the labels. */
export interface Judgement {
  measure: string;
  isRight: boolean;
  what: string;
}

type Told = Pick<Story, 'title' | 'summary' | 'claims' | 'figures'>;

/** Judges all that a story tells a reader of this language. */
export function judgeStory(story: Told, labelled: LabelledStory, reader: string): Judgement[] {
  const [title, summary = []] = [story.title[reader], story.summary[reader]];
  return [
    ...(title ? judgeSummary(title, summary, labelled) : []),
    ...judgeClaims(story.claims, labelled),
    ...judgeFigures(story.figures, labelled),
  ];
}

/** For each measure, in the order of their names, how many were right. */
export function tally(judgements: readonly Judgement[]) {
  return Array.from(
    groupBy(judgements, ({ measure }) => measure),
    ([measure, all]) => {
      const right = all.filter(({ isRight }) => isRight).length;
      return { measure, share: right / all.length, right, judged: all.length };
    },
  ).sort((a, b) => (a.measure < b.measure ? -1 : 1));
}

function* judgeSummary(title: Quote, summary: readonly Quote[], story: LabelledStory): Iterable<Judgement> {
  const { titles, leads, lines, facts } = story.label;
  if (titles.good.length > 0)
    yield { measure: 'title is good', isRight: titles.good.includes(title.articleId), what: title.text };

  // A summary is read under its title: it opens with a lead of its own, or reads on from a sound title.
  const [opening] = summary;
  const headline = `${title.articleId}.0`;
  if (opening && leads.some((lead) => lead !== headline)) {
    const line = lineOf(story, opening) ?? '';
    const readsOn =
      [...titles.good, ...titles.fair].includes(title.articleId) &&
      opening.articleId === title.articleId &&
      leads.some((lead) => lines[lead]?.some((fact) => lines[line]?.includes(fact)));
    const isRight = line !== headline && (leads.includes(line) || readsOn);
    yield { measure: 'summary opens well', isRight, what: opening.text };
  }

  const told = new Set<number>();
  for (const quote of summary) {
    const stated = factsOf(story, quote);
    const isRight = stated.some((fact) => !told.has(fact));
    yield { measure: 'summary quote adds a fact', isRight, what: quote.text };
    for (const fact of [...stated, ...factsOf(story, title)]) told.add(fact);
  }
  for (const [fact, languages] of mainPointsOf(story)) {
    if (languages.size > 1)
      yield { measure: 'summary has a shared fact', isRight: told.has(fact), what: facts[fact] ?? '' };
  }
}

export function* judgeClaims(claims: readonly Claim[], story: LabelledStory): Iterable<Judgement> {
  const points = mainPointsOf(story);
  const found = { shared: new Set<string>(), only: new Set<number | undefined>() };
  for (const { status, languages, evidence } of claims) {
    const [first, ...others] = evidence;
    if (!first) continue;
    const mine = factsOf(story, first);
    if (status === 'only') {
      const isRight = points.get(mine[0] ?? Number.NaN)?.size === 1;
      if (isRight) found.only.add(mine[0]);
      yield { measure: 'only: precision', isRight, what: first.text };
    }
    for (const lang of status === 'shared' ? languages.filter((lang) => lang !== first.lang) : []) {
      // The one that a reader sees first.
      const quote = others.find((other) => other.lang === lang);
      const theirs = quote ? factsOf(story, quote) : [];
      const same = theirs.filter((fact) => mine.includes(fact) && [mine[0], theirs[0]].includes(fact));
      for (const fact of same) found.shared.add(`${fact} ${lang}`).add(`${fact} ${first.lang}`);
      const what = `${first.text} = ${quote?.text ?? lang}`;
      yield { measure: 'shared: precision', isRight: same.length > 0, what };
    }
  }

  const labelled = new Set(Object.keys(story.label.lines).map(articleOfLine));
  const sides = new Set(story.articles.flatMap(({ id, lang }) => (labelled.has(id) ? lang : [])));
  for (const [fact, languages] of points) {
    const what = story.label.facts[fact] ?? '';
    for (const lang of languages.size > 1 ? languages : []) {
      const isRight = found.shared.has(`${fact} ${lang}`);
      yield { measure: 'shared: recall', isRight, what: `[${lang}] ${what}` };
    }
    if (languages.size === 1 && sides.size > 1)
      yield { measure: 'only: recall', isRight: found.only.has(fact), what };
  }
}

function* judgeFigures(figures: readonly Figure[], story: LabelledStory): Iterable<Judgement> {
  const isAbout = ({ values }: Figure, lines: readonly string[]) =>
    values.filter(({ reports }) => reports.some((report) => lines.includes(lineOf(story, report) ?? '')))
      .length > 1;
  for (const figure of figures) {
    const isRight = story.label.figures.some(({ lines }) => isAbout(figure, lines));
    const what = figure.values.map(({ reports }) => reports[0]?.text).join(' / ');
    yield { measure: 'figures: precision', isRight, what };
  }
  for (const { what, lines } of story.label.figures)
    yield { measure: 'figures: recall', isRight: figures.some((figure) => isAbout(figure, lines)), what };
}
