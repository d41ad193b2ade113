import type { CompleteArticle } from '../../../libs/events/index.ts';
import { type Corpus, References, type SystemSummary } from '../../../libs/lab/summary-trials/index.ts';
import { completeArticle } from '../../../libs/news/articles/index.ts';
import { sentencesOf } from '../../../libs/news/summaries/index.ts';
import { type ArticleRow, fieldOf, placeOf } from '../../../libs/sources/archives/index.ts';
import { articlesIn } from '../archives.ts';
import type { Session } from '../session.ts';

/** The rows that name their story. A summary is read as an article is, so its language too may be left out. */
async function* labelledRows(
  session: Session,
  files: readonly string[],
): AsyncGenerator<{ story: string; article: CompleteArticle; row: ArticleRow }> {
  const now = Date.now();
  for await (const row of articlesIn(session, files)) {
    const story = fieldOf(row, 'story');
    if (story) yield { story, article: await completeArticle(row.article, now), row };
    else session.problem(`${placeOf(row)}: the row has no story`);
  }
}

export async function fillCorpus(session: Session, files: readonly string[], corpus: Corpus): Promise<void> {
  for await (const { story, article } of labelledRows(session, files)) {
    const publisher = article.publisher ?? article.source ?? article.id;
    corpus.add({ story, lang: article.lang }, sentencesOf(article, publisher));
  }
}

export async function readReferences(session: Session, file: string): Promise<References> {
  const references = new References();
  for await (const { story, article, row } of labelledRows(session, [file])) {
    if (article.text) references.add({ story, lang: article.lang }, article.text);
    else session.problem(`${placeOf(row)}: the row has no text`);
  }
  return references;
}

export async function readSystemSummaries(session: Session, file: string): Promise<SystemSummary[]> {
  const summaries: SystemSummary[] = [];
  for await (const { story, article, row } of labelledRows(session, [file])) {
    const system = fieldOf(row, 'system');
    if (system) summaries.push({ system, story, lang: article.lang, text: article.text });
    else session.problem(`${placeOf(row)}: the row has no system`);
  }
  return summaries;
}
