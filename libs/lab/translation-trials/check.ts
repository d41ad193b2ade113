import { hashText } from '../../language/text/index.ts';
import { faultOfForm, isEncoded, type Translated } from '../../news/translations/index.ts';
import { groupBy } from '../../platform/collections/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import type { Version } from '../claim-trials/index.ts';

/** The share of right translations that the threshold gives up. A refusal costs little: the original is shown. */
const GIVEN_UP = 0.02;
/** Sentences are drawn in runs of neighbours, so that each has others about the same event beside it. */
const RUN = 4;

/** A sentence with its right translation, and two that are fluent and wrong. */
export interface Case extends Translated {
  neighbour: string;
  stranger: string;
}

/** About `count` sentences, as many from each language. Each document's versions must be aligned by line. */
export function sampleOf(documents: readonly Version[][], to: string, count: number): Case[] {
  const runs = documents.flatMap((versions) => {
    const target = versions.find(({ article }) => article.lang === to)?.lines ?? [];
    const sources = versions.filter(
      ({ article, lines }) => article.lang !== to && lines.length === target.length,
    );
    return Array.from({ length: Math.floor(target.length / RUN) }, (_, at) => {
      const part = (lines: readonly string[]) => lines.slice(at * RUN, (at + 1) * RUN);
      const translations = part(target);
      return {
        versions,
        translations,
        sources: sources.map(({ article, lines }) => ({ from: article.lang, texts: part(lines) })),
      };
    });
  });
  const order = new Map(runs.map((run) => [run, hashText(run.translations.join())]));
  runs.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  const cases: Case[] = [];
  const drawn = new Map<string, number>();
  for (const [at, { versions, translations, sources }] of runs.entries()) {
    const strangers =
      (runs.find((other, place) => place > at && other.versions !== versions) ?? runs[0])?.translations ?? [];
    const rarest = sources
      .toSorted((a, b) => (drawn.get(a.from) ?? 0) - (drawn.get(b.from) ?? 0))
      .slice(0, RUN);
    for (const { from, texts } of rarest) {
      if (cases.length >= count) return cases;
      drawn.set(from, (drawn.get(from) ?? 0) + 1);
      texts.forEach((text, line) => {
        const [translation = '', neighbour = ''] = [translations[line], translations[(line + 1) % RUN]];
        cases.push({ text, from, to, translation, neighbour, stranger: strangers[line] ?? '' });
      });
    }
  }
  return cases;
}

export interface CheckTrial {
  leastCosine: number;
  /** For each language and for `all`: the share that is refused of each kind. Null where there were none. */
  rows: {
    lang: string;
    sentences: number;
    right: number | null;
    rightByForm: number | null;
    neighbour: number | null;
    stranger: number | null;
    otherNumber: number | null;
  }[];
}

/** With the first digit of its first number changed, if it has one. */
function withOtherNumber(text: string): string | undefined {
  const changed = text.replace(/[1-9]/, (digit) => String(((Number(digit) + 3) % 9) + 1));
  return changed === text ? undefined : changed;
}

/** Fits the threshold to the right translations, unless it is given, and counts what the check then refuses. */
export async function tryCheck(
  cases: readonly Case[],
  encode: (texts: string[]) => Promise<Float32Array[]>,
  given?: number,
): Promise<CheckTrial> {
  const encoded = cases.filter(isEncoded);
  const texts = [
    ...new Set(encoded.flatMap((one) => [one.text, one.translation, one.neighbour, one.stranger])),
  ];
  const vectors = await encode(texts);
  const vectorOf = new Map(texts.map((text, at) => [text, vectors[at] as Float32Array]));
  const cosine = (a: string, b: string) =>
    dot(vectorOf.get(a) as Float32Array, vectorOf.get(b) as Float32Array);
  const right = encoded.map(({ text, translation }) => cosine(text, translation)).sort((a, b) => a - b);
  const leastCosine = given ?? Math.floor(100 * (right[Math.floor(GIVEN_UP * right.length)] ?? 0)) / 100;

  const byForm = (one: Case, translation: string) => faultOfForm({ ...one, translation }) !== undefined;
  const refuses = (one: Case, translation: string) =>
    byForm(one, translation) || (isEncoded(one) && cosine(one.text, translation) < leastCosine);
  const share = (verdicts: boolean[]) =>
    verdicts.length > 0 ? verdicts.filter(Boolean).length / verdicts.length : null;
  const groups = [...groupBy(cases, ({ from }) => from)].sort(([a], [b]) => (a < b ? -1 : 1));
  const rows = [...groups, ['all', cases] as const].map(([lang, group]) => ({
    lang,
    sentences: group.length,
    right: share(group.map((one) => refuses(one, one.translation))),
    rightByForm: share(group.map((one) => byForm(one, one.translation))),
    neighbour: share(group.map((one) => refuses(one, one.neighbour))),
    stranger: share(group.map((one) => refuses(one, one.stranger))),
    otherNumber: share(
      group.flatMap((one) => {
        const changed = withOtherNumber(one.translation);
        return changed === undefined ? [] : byForm(one, changed);
      }),
    ),
  }));
  return { leastCosine, rows };
}
