import { exportFeeds, listFeeds } from '../../../libs/feed-list/index.ts';
import { writeOpml } from '../../../libs/feeds/index.ts';
import { renderFeed, renderFeedTotals } from '../render/feeds.ts';
import type { Session } from '../session.ts';

export async function list(session: Session, { failing }: { failing?: true }): Promise<void> {
  const rows = await listFeeds(await session.openRuntime(), session.settings);
  for (const row of rows.filter(({ error }) => !failing || error)) {
    await session.print(row, () => renderFeed(row, Date.now()));
  }
  await session.printText(renderFeedTotals(rows));
}

export async function exportList(session: Session): Promise<void> {
  const feeds = await exportFeeds(await session.openRuntime(), session.settings);
  if (!session.json) return session.printText(writeOpml(feeds).trimEnd());
  for (const feed of feeds) await session.print(feed, () => feed.url);
}
