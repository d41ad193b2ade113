import { join } from 'node:path';
import Database from 'libsql';
import { articleId, toTime } from '../../libs/events/index.ts';
import { backUpStore, storeIn } from '../../libs/stream/index.ts';
import { folderSize } from '../monitor/index.ts';
import { dateOf, quantile, type Rows } from './measure.ts';
import { asReplayed, type Rig, replay, STAGES } from './rig.ts';

/** Enough articles of later dates that event time follows them. */
const WITNESSES = 24;
/** `fsWrite` counts in these. It is 0 where the system does not tell. */
const BLOCK = 512;

/**
 * What an article costs on disk: the file that a replay leaves and all that was written for it, and a backup while
 * its stories are open and once they have closed. The file keeps the room that those free, for later news.
 */
export async function* store(rig: Rig): Rows {
  const { articles, settings, folder, start, publish } = rig;
  const running = await start(STAGES);
  const before = process.resourceUsage().fsWrite;
  await publish(articles.map(asReplayed));
  await running.drain();
  await running.stop();
  const kept = checkpointed(storeIn(folder));
  const written = (process.resourceUsage().fsWrite - before) * BLOCK;
  yield {
    what: 'stories open',
    keptBytes: kept / articles.length,
    inUseBytes: backUpStore(folder, join(folder, 'open')) / articles.length,
    writtenBytes: written / articles.length || undefined,
    timesKept: written / kept || undefined,
  };

  const later = toTime(quantile(articles.map(dateOf), 1) + 10 * settings.stories.closeAfter);
  const witnesses = articles.slice(0, WITNESSES).map((article, n) => ({
    ...article,
    id: `${articleId(article)}-later`,
    url: undefined,
    source: `Outlet ${n}`,
    published: later,
  }));
  rig.telemetry.metrics.clear();
  const again = await replay({ ...rig, articles: witnesses });
  await again.stop();
  const inUse = backUpStore(folder, join(folder, 'closed'));
  yield { what: 'stories closed', inUseBytes: inUse / (articles.length + witnesses.length) };
}

/** The size of the file, once it has all that its log holds. */
function checkpointed(path: string): number {
  const database = new Database(path);
  database.exec('PRAGMA wal_checkpoint(FULL)');
  database.close();
  return folderSize(path);
}
