import { counted } from '../../../../libs/platform/display/index.ts';
import { exportFeeds, listFeeds } from '../../../../libs/sources/feed-list/index.ts';
import { writeOpml } from '../../../../libs/sources/feeds/index.ts';
import { maskedAddress } from '../../../../libs/sources/keys/index.ts';
import { renderFeed, renderFeedTotals } from '../../render/feeds.ts';
import type { Session } from '../../session.ts';

export async function list(session: Session, { failing }: { failing?: true }): Promise<void> {
  const rows = await listFeeds(await session.openRuntime(), session.settings);
  for (const row of rows.filter(({ error }) => !failing || error)) {
    await session.print(row, () => renderFeed(row, Date.now()));
  }
  await session.printText(renderFeedTotals(rows));
}

export async function exportList(session: Session, { withSecrets }: { withSecrets?: true }): Promise<void> {
  const whole = await exportFeeds(await session.openRuntime(), session.settings);
  const feeds = withSecrets ? whole : whole.map((feed) => ({ ...feed, url: maskedAddress(feed.url) }));
  const masked = feeds.filter(({ url }, at) => url !== whole[at]?.url).length;
  if (masked > 0) {
    session.telemetry.log.warn(
      `left out the passwords and keys of ${counted(masked, 'feed')}; --with-secrets includes them`,
    );
  }
  if (!session.json) return session.printText(writeOpml(feeds).trimEnd());
  for (const feed of feeds) await session.print(feed, () => feed.url);
}
