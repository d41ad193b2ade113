import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { type CompleteArticle, describeIssues } from '../../libs/events/index.ts';
import {
  forComparing,
  type LabelledCase,
  positionsByLine,
  type Version,
} from '../../libs/lab/claim-trials/index.ts';
import { faultOf, type LabelledStory, storyLabelSchema } from '../../libs/lab/newsroom/index.ts';
import { subjectLabelSchema } from '../../libs/lab/subject-trials/index.ts';
import { type Corpus, References, type SystemSummary } from '../../libs/lab/summary-trials/index.ts';
import { tidy } from '../../libs/language/text/index.ts';
import { completeArticle } from '../../libs/news/articles/index.ts';
import { KINDS, type LabelledArticle } from '../../libs/news/stories/index.ts';
import { sentencesOf } from '../../libs/news/summaries/index.ts';
import { Failure, messageOf } from '../../libs/platform/errors/index.ts';
import { type ArticleRow, fieldOf, placeOf } from '../../libs/sources/archives/index.ts';
import { articlesIn } from './archives.ts';
import type { Session } from './session.ts';

const labelSchema = z.object({
  articleId: z.string(),
  line: z.int().nonnegative(),
  label: z.enum(['shared', 'only', 'partial']),
  matches: z.array(z.int()).default([]),
});

interface LabelledRow {
  label: string;
  article: CompleteArticle;
  row: ArticleRow;
}

/** A file's articles as `replay` would bring them, each with the true story that the field names. */
export async function readLabelled(
  session: Session,
  file: string,
  labelField: string,
): Promise<LabelledArticle[]> {
  const articles: LabelledArticle[] = [];
  const now = Date.now();
  for await (const row of articlesIn(session, [file])) {
    const provenance = { ...row.article.provenance, replayed: true };
    const article = await completeArticle({ ...row.article, provenance }, now);
    const kinds = KINDS.flatMap((kind) => {
      const value = fieldOf(row, kind);
      return value === undefined ? [] : [[kind, /^(true|yes|1)$/i.test(value)]];
    });
    articles.push({ article, label: fieldOf(row, labelField), kinds: Object.fromEntries(kinds) });
  }
  return articles;
}

/** The rows that have the field. A summary is read as an article is, so its language too may be left out. */
async function* rowsWith(
  session: Session,
  files: readonly string[],
  field = 'story',
): AsyncGenerator<LabelledRow> {
  const now = Date.now();
  for await (const row of articlesIn(session, files)) {
    const label = fieldOf(row, field);
    if (label) yield { label, article: await completeArticle(row.article, now), row };
    else session.problem(`${placeOf(row)}: the row has no ${field}`);
  }
}

async function groupsBy(session: Session, files: readonly string[], field: string) {
  const groups = new Map<string, LabelledRow[]>();
  for await (const row of rowsWith(session, files, field)) {
    if (!groups.get(row.label)?.push(row)) groups.set(row.label, [row]);
  }
  if (groups.size === 0) throw new Failure(`there are no articles with a ${field}`);
  return [...groups];
}

/** The articles of each `story`. */
export async function readStoryGroups(session: Session, files: readonly string[]) {
  const groups = await groupsBy(session, files, 'story');
  return new Map(groups.map(([story, rows]) => [story, rows.map(({ article }) => article)]));
}

/** The versions of each document that the field names, with their `sentences`. */
export async function readVersions(
  session: Session,
  files: readonly string[],
  field: string,
): Promise<Version[][]> {
  const sentences = z.array(z.string().regex(/^(?=.*\S).*$/));
  return (await groupsBy(session, files, field)).map(([, rows]) =>
    rows.flatMap(({ article, row }) => {
      const { data } = sentences.safeParse(row.fields.sentences);
      if (!data) session.problem(`${placeOf(row)}: the row has no list of sentences`);
      return data ? { article, lines: data.map(tidy) } : [];
    }),
  );
}

/** Pairs of articles, each pair a `story`, with the labels of their lines. */
export async function readCases(session: Session, files: readonly string[], labelFile: string) {
  const labels = await readLabels(session, labelFile, labelSchema);
  const cases: LabelledCase[] = [];
  for (const [id, articles] of await readStoryGroups(session, files)) {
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

/** The stories of a folder's articles.jsonl that its labels.jsonl labels line by line. */
export async function readNewsroom(session: Session, folder: string): Promise<LabelledStory[]> {
  const labelFile = join(folder, 'labels.jsonl');
  const labels = await readLabels(session, labelFile, storyLabelSchema);
  const groups = await readStoryGroups(session, [join(folder, 'articles.jsonl')]);
  const stories = labels.flatMap((label) => {
    const story = { label, articles: groups.get(label.story) ?? [] };
    const fault = groups.has(label.story) ? faultOf(story) : `story ${label.story} has no articles`;
    if (fault) session.problem(`${labelFile}: ${fault}`);
    return fault ? [] : story;
  });
  if (stories.length === 0) throw new Failure(`${labelFile} labels no story of these articles`);
  return stories;
}

/** The articles of a file or of a folder's articles.jsonl, and the labels of their subjects, by article id. */
export async function readSubjects(session: Session, path: string, labelFile?: string) {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, 'articles.jsonl') : path;
  const from = labelFile ?? join(dirname(file), 'labels.jsonl');
  const read = await readLabels(session, from, subjectLabelSchema);
  const articles = await readLabelled(session, file, 'story');
  const ids = new Set(articles.map(({ article }) => article.id));
  const labels = new Map(read.filter(({ id }) => ids.has(id)).map((label) => [label.id, label]));
  if (labels.size === 0) throw new Failure(`${from} labels no article of ${file}`);
  return { articles, labels };
}

async function readLabels<Label>(session: Session, file: string, schema: z.ZodType<Label>) {
  const bytes = await readFile(file).catch((error) => {
    throw new Failure(`cannot read the labels in ${file}: ${messageOf(error)}`, { cause: error });
  });
  const lines = new TextDecoder().decode(bytes).split('\n');
  return lines.flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [schema.parse(JSON.parse(line))];
    } catch (error) {
      const cause = error instanceof z.ZodError ? describeIssues(error) : 'it is not JSON';
      session.problem(`${file}:${index + 1}: ${cause}`);
      return [];
    }
  });
}

export async function fillCorpus(session: Session, files: readonly string[], corpus: Corpus): Promise<void> {
  for await (const { label: story, article } of rowsWith(session, files)) {
    const publisher = article.publisher ?? article.source ?? article.id;
    corpus.add({ story, lang: article.lang }, sentencesOf(article, publisher));
  }
}

export async function readReferences(session: Session, file: string): Promise<References> {
  const references = new References();
  for await (const { label: story, article, row } of rowsWith(session, [file])) {
    if (article.text) references.add({ story, lang: article.lang }, article.text);
    else session.problem(`${placeOf(row)}: the row has no text`);
  }
  return references;
}

export async function readSystemSummaries(session: Session, file: string): Promise<SystemSummary[]> {
  const summaries: SystemSummary[] = [];
  for await (const { label: story, article, row } of rowsWith(session, [file])) {
    const system = fieldOf(row, 'system');
    if (system) summaries.push({ system, story, lang: article.lang, text: article.text });
    else session.problem(`${placeOf(row)}: the row has no system`);
  }
  return summaries;
}
