import { z } from 'zod';
import {
  accuracyOf,
  crossValidate,
  falseOnly,
  findRemoved,
  matchersOf,
  partsTogether,
  removalCases,
} from '../../../libs/lab/claim-trials/index.ts';
import { tidy } from '../../../libs/language/text/index.ts';
import type { ComparedArticle } from '../../../libs/news/claims/index.ts';
import { requireEncoder } from '../../../libs/news/parameters/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { placeOf } from '../../../libs/sources/archives/index.ts';
import { loadParameters } from '../../monitor/index.ts';
import type { Session } from '../session.ts';
import { readReferences } from '../summary-eval/inputs.ts';
import { encodeFor, forComparing, positionsByLine, type Read, readBy, readCases } from './inputs.ts';

/** One line of results. A figure is null where there was nothing to count. */
export type Row = Record<string, string | number | null>;

const MATCHERS = ['learned', 'cosine'] as const;
/** As in the paper, some articles in each of two languages; none is a translation of another. */
const SETUP = { en: (all: Read[]) => all.slice(0, 5), fr: (all: Read[]) => all.slice(-5) };

/** Encodes articles, and gives the matcher in use and the baseline. */
async function openMatchers(session: Session) {
  const parameters = loadParameters(session.settings);
  const encoder = await session.openEncoder();
  requireEncoder(parameters, encoder.name);
  return async (articles: readonly ComparedArticle[]) =>
    matchersOf(parameters.claims, await encodeFor(session, encoder, articles));
}

export async function checkLabels(session: Session, files: string[], labels: string): Promise<Row[]> {
  const cases = await readCases(session, files, labels);
  const articles = cases.flatMap((one) => one.articles);
  const vectorOf = await encodeFor(session, await session.openEncoder(), articles);
  return crossValidate(cases, vectorOf);
}

export async function checkTranslations(session: Session, files: string[]): Promise<Row[]> {
  const stories = await readBy(session, files, 'story');
  const matchersFor = await openMatchers(session);
  const totals = MATCHERS.map((matcher) => ({ matcher, claims: 0, only: 0 }));
  for (const group of stories.values()) {
    const articles = group.map(({ article }) => forComparing(article));
    const matchers = await matchersFor(articles);
    for (const total of totals) {
      const { claims, only } = falseOnly(articles, matchers[total.matcher]);
      total.claims += claims;
      total.only += only;
    }
  }
  return totals.map((total) => ({ ...total, share: total.claims > 0 ? total.only / total.claims : null }));
}

export async function checkRemoval(session: Session, files: string[], field: string): Promise<Row[]> {
  const documents = [...(await readBy(session, files, field)).values()].map((versions) =>
    versions.flatMap((version) => aligned(session, version)),
  );
  const cases = removalCases(documents);
  if (cases.length === 0) throw new Failure(`no ${field} has two versions with as many sentences`);
  const matchersFor = await openMatchers(session);
  const judged: { matcher: string; lang: string; label: string; verdict: string }[] = [];
  for (const { lang, removed, ...pair } of cases) {
    const [whole, cut] = [rewritten(pair.whole), rewritten(pair.cut)];
    const articles = [forComparing(whole), forComparing(cut)] as const;
    const matchers = await matchersFor(articles);
    for (const matcher of MATCHERS) {
      const lines = findRemoved(articles, [[0], ...positionsByLine(whole)], removed, matchers[matcher]);
      judged.push(...lines.map((line) => ({ ...line, matcher, lang })));
    }
  }
  const row = (matcher: string, lang: string) => {
    const lines = judged.filter((line) => line.matcher === matcher && [line.lang, 'all'].includes(lang));
    return { matcher, lang, ...accuracyOf('only', lines) };
  };
  const languages = [...new Set(cases.map(({ lang }) => lang))].sort();
  return [
    ...MATCHERS.map((matcher) => row(matcher, 'all')),
    ...languages.map((lang) => row('learned', lang)),
  ];
}

function aligned(session: Session, { article, row }: Read) {
  const { data } = z.array(z.string().regex(/^(?=.*\S).*$/)).safeParse(row.fields.sentences);
  if (!data) session.problem(`${placeOf(row)}: the row has no list of sentences`);
  return data ? [{ article, lang: article.lang, lines: data.map(tidy) }] : [];
}

function rewritten({
  article,
  lines: [title = '', ...body],
}: {
  article: Read['article'];
  lines: readonly string[];
}) {
  return { ...article, title, text: body.join('\n') };
}

/** A quote can match only references in its own language, so the recalls in the two languages are added. */
export async function checkImportance(session: Session, files: string[], file: string): Promise<Row[]> {
  const references = await readReferences(session, file);
  const stories = await readBy(session, files, 'story');
  const matchersFor = await openMatchers(session);
  const totals = ([...MATCHERS, 'lead'] as const).map((method) => ({ method, rouge1: 0, rouge2: 0 }));
  let count = 0;
  for (const [story, group] of stories) {
    const sides = Object.entries(SETUP).map(([lang, pick]) =>
      pick(group.filter(({ article }) => article.lang === lang)),
    );
    const isReferenced = (lang: string) =>
      references.tasks.some((task) => task.story === story && task.lang === lang);
    if (sides.some((side) => side.length === 0) || !Object.keys(SETUP).every(isReferenced)) continue;
    const articles = sides.flat().map(({ article }) => forComparing(article));
    const matchers = await matchersFor(articles);
    count++;
    for (const total of totals) {
      const quotes = partsTogether(articles, total.method === 'lead' ? undefined : matchers[total.method]);
      for (const lang of Object.keys(SETUP)) {
        const text = quotes.flatMap((quote) => (quote.lang === lang ? quote.text : [])).join('\n');
        const scores = references.score({ story, lang }, text);
        total.rouge1 += scores['ROUGE-1'].recall;
        total.rouge2 += scores['ROUGE-2'].recall;
      }
    }
  }
  if (count === 0) throw new Failure('no story has articles and references in both English and French');
  return totals.map(({ method, rouge1, rouge2 }) => ({
    method,
    stories: count,
    rouge1: rouge1 / count,
    rouge2: rouge2 / count,
  }));
}
