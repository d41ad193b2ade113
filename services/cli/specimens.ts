import type { Encoder } from '../../libs/models/encoder/index.ts';
import { completeArticle, encodeArticles } from '../../libs/news/articles/index.ts';
import type { LabelledArticle } from '../../libs/news/stories/index.ts';
import { fieldOf } from '../../libs/sources/archives/index.ts';
import { articlesIn } from './archives.ts';
import { counted, progressBar } from './render/style.ts';
import type { Session } from './session.ts';

const BATCH_SIZE = 128;

/** A file's articles as `replay` would bring them, each with the true story that the field names. */
export async function readSpecimens(
  session: Session,
  file: string,
  labelField: string,
): Promise<LabelledArticle[]> {
  const specimens: LabelledArticle[] = [];
  const now = Date.now();
  for await (const row of articlesIn(session, [file])) {
    const provenance = { ...row.article.provenance, replayed: true };
    const article = await completeArticle({ ...row.article, provenance }, now);
    specimens.push({ article, label: fieldOf(row, labelField) });
  }
  return specimens;
}

export async function withVectors(
  session: Session,
  encoder: Encoder,
  specimens: readonly LabelledArticle[],
): Promise<LabelledArticle[]> {
  const encoded: LabelledArticle[] = [];
  while (encoded.length < specimens.length) {
    session.signal.throwIfAborted();
    session.progress(
      `${progressBar(encoded.length / specimens.length)} encoding ${counted(specimens.length, 'article')}`,
    );
    const batch = specimens.slice(encoded.length, encoded.length + BATCH_SIZE);
    const vectors = await encodeArticles(
      encoder,
      batch.map(({ article }) => article),
    );
    encoded.push(...batch.map(({ article, label }, i) => ({ article, label, vectors: vectors[i] })));
  }
  return encoded;
}
