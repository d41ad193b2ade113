import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { type CompleteArticle, describeIssues } from '../../../libs/events/index.ts';
import { splitSentences } from '../../../libs/language/text/index.ts';
import type { Encoder } from '../../../libs/models/encoder/index.ts';
import { completeArticle } from '../../../libs/news/articles/index.ts';
import {
  type ComparedArticle,
  Comparer,
  type LabelledCase,
  type VectorOf,
} from '../../../libs/news/claims/index.ts';
import { shippedParameters } from '../../../libs/news/parameters/index.ts';
import { comparedArticle } from '../../../libs/news/revisions/index.ts';
import { Failure, messageOf } from '../../../libs/platform/errors/index.ts';
import { type ArticleRow, fieldOf, placeOf } from '../../../libs/sources/archives/index.ts';
import { articlesIn } from '../archives.ts';
import type { Session } from '../session.ts';

/** Small enough that progress shows and Ctrl-C is heard. */
const TEXTS_AT_A_TIME = 200;

const labelSchema = z.object({
  articleId: z.string(),
  line: z.int().nonnegative(),
  label: z.enum(['shared', 'only', 'partial']),
  matches: z.array(z.int()).default([]),
});

export interface Read {
  article: CompleteArticle;
  row: ArticleRow;
}

/** The articles of the files, by their value for a field. */
export async function readBy(session: Session, files: readonly string[], field: string) {
  const groups = new Map<string, Read[]>();
  const now = Date.now();
  for await (const row of articlesIn(session, files)) {
    const id = fieldOf(row, field);
    if (id === undefined) session.problem(`${placeOf(row)}: the row has no ${field}`);
    else {
      const group = groups.get(id) ?? [];
      group.push({ article: await completeArticle(row.article, now), row });
      groups.set(id, group);
    }
  }
  if (groups.size === 0) throw new Failure(`there are no articles with a ${field}`);
  return groups;
}

export function forComparing(article: CompleteArticle): ComparedArticle {
  return comparedArticle(article, article.publisher ?? article.source ?? article.id);
}

/** For each line of an article's text, the positions of its sentences. */
export function positionsByLine({ text, lang }: CompleteArticle): number[][] {
  let position = 1;
  return text.split('\n').map((line) => splitSentences(line, lang).map(() => position++));
}

export async function encodeFor(
  session: Session,
  encoder: Encoder,
  articles: readonly ComparedArticle[],
): Promise<VectorOf> {
  const comparer = new Comparer({ parameters: shippedParameters().claims, readers: [], words: 0 });
  const texts = [...new Set(articles.flatMap((article) => comparer.textsOf(article)))];
  const vectors = new Map<string, Float32Array | undefined>();
  for (let start = 0; start < texts.length; start += TEXTS_AT_A_TIME) {
    session.signal.throwIfAborted();
    session.progress(`encoding ${articles[0]?.id}: ${start} of ${texts.length} texts`);
    const some = texts.slice(start, start + TEXTS_AT_A_TIME);
    for (const [at, vector] of (await encoder.encode(some)).entries()) vectors.set(some[at] ?? '', vector);
  }
  return (text) => vectors.get(text);
}

/** Pairs of articles, each pair a `story`, with the labels of their lines. */
export async function readCases(session: Session, files: readonly string[], labelFile: string) {
  const labels = await readLabels(session, labelFile);
  const cases: LabelledCase[] = [];
  for (const [id, group] of await readBy(session, files, 'story')) {
    const articles = group.map(({ article }) => article);
    const lines = articles.flatMap((article) => {
      const byLine = positionsByLine(article);
      return labels.flatMap((label) => {
        const positions = label.articleId === article.id ? byLine[label.line] : [];
        if (!positions) session.problem(`${labelFile}: ${article.id} has no line ${label.line}`);
        return positions?.length ? [{ ...label, positions }] : [];
      });
    });
    if (articles.length !== 2) session.problem(`case ${id} needs two articles, and has ${articles.length}`);
    else if (lines.length > 0) cases.push({ id, articles: articles.map(forComparing), lines });
  }
  if (cases.length === 0) throw new Failure(`${labelFile} labels no line of a pair of these articles`);
  return cases;
}

async function readLabels(session: Session, file: string) {
  const bytes = await readFile(file).catch((error) => {
    throw new Failure(`cannot read the labels in ${file}: ${messageOf(error)}`, { cause: error });
  });
  const lines = new TextDecoder().decode(bytes).split('\n');
  return lines.flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [labelSchema.parse(JSON.parse(line))];
    } catch (error) {
      const cause = error instanceof z.ZodError ? describeIssues(error) : 'it is not JSON';
      session.problem(`${file}:${index + 1}: ${cause}`);
      return [];
    }
  });
}
