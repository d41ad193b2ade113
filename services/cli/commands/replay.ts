import { statSync } from 'node:fs';
import { counted } from '../../../libs/platform/display/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import type { ArticleRow } from '../../../libs/sources/archives/index.ts';
import { startOffline } from '../../monitor/index.ts';
import { report } from '../../monitor/supervisor/index.ts';
import { articlesIn, importOf } from '../archives.ts';
import { printDigest } from '../digest.ts';
import { publishArticles } from '../publishing.ts';
import { progressBar } from '../render/style.ts';
import type { Session } from '../session.ts';
import { startTicker } from '../ticker.ts';

const PROGRESS_INTERVAL = 500;

/** Runs archived articles through every stage, and ends with a digest. */
export async function replay(session: Session, files: string[]): Promise<void> {
  if (files.some((file) => file === '-' || statSync(file, { throwIfNoEntry: false })?.isFIFO()))
    report({ kind: 'unrepeatable' });
  const rows = articlesIn(session, files);
  // Without an article there is no reason to download the model, or to make a store.
  const first = await rows.next();
  if (first.done) return;

  const runtime = await session.openRuntime({ exclusive: true });
  const encoder = await session.openFittedEncoder();
  const finishTicker = await startTicker(session, runtime, { stories: false });
  const running = await startOffline(
    session,
    runtime,
    ['embed', 'cluster', 'summarizer', 'alerter'],
    encoder,
  );

  let read = 0;
  let isAllRead = false;
  async function showProgress(): Promise<void> {
    const [embed] = await running.status();
    const done = Math.min(embed?.handled ?? 0, read);
    const all = counted(read, 'article');
    if (!isAllRead) session.progress(`${counted(done, 'article')} so far`);
    else if (done < read)
      session.progress(`${progressBar(done / read)} ${done.toLocaleString('en')} of ${all}`);
    else session.progress(`${progressBar(1)} finishing the summaries of ${all}`);
  }
  const timer = setInterval(() => showProgress().catch(() => {}), PROGRESS_INTERVAL);
  try {
    await publishArticles(runtime, asReplayed(first.value, rows), {
      inOneOrder: true,
      onWritten(count) {
        read = count;
      },
    });
    isAllRead = true;
    await running.drain();
  } catch (error) {
    if (!session.signal.aborted) throw error;
  } finally {
    clearInterval(timer);
  }
  if (session.signal.aborted)
    throw new Failure('stopped before the end; nothing is lost, and the same command finishes it');
  await finishTicker();
  await running.stop();
  await printDigest(session, runtime);
}

async function* asReplayed(first: ArticleRow, rest: AsyncIterable<ArticleRow>) {
  const marked = ({ article, file }: ArticleRow) => ({
    article: { ...article, provenance: { ...article.provenance, replayed: true, import: importOf(file) } },
  });
  yield marked(first);
  for await (const row of rest) yield marked(row);
}
