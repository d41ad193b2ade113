import { counted } from '../../../../libs/platform/display/index.ts';
import { UsageError } from '../../../../libs/platform/errors/index.ts';
import {
  addFeeds,
  BUNDLED_FEEDS,
  type FeedEntry,
  feedEntrySchema,
  openSource,
  removeFeeds,
  shownAddress,
  toAddress,
  wholeAddresses,
} from '../../../../libs/sources/feed-list/index.ts';
import { isFile } from '../../../../libs/sources/feeds/index.ts';
import { maskedAddress } from '../../../../libs/sources/keys/index.ts';
import { renderChange } from '../../render/feeds.ts';
import type { Session } from '../../session.ts';

const ENTRY_FLAGS = [
  'name',
  'publisher',
  'country',
  'lang',
  'every',
  'encoding',
  'timeZone',
  'tags',
] as const;

type EntryFlags = Partial<Record<(typeof ENTRY_FLAGS)[number], string>>;

/** The settings that the flags give a feed, checked as those of the configuration are. */
function entrySettings(flags: EntryFlags): Omit<FeedEntry, 'url'> {
  const tags = flags.tags?.split(/[,;]/).map((tag) => tag.trim());
  const given = { ...flags, tags: tags?.filter(Boolean) };
  const present = ENTRY_FLAGS.filter((name) => given[name] !== undefined).map((name) => [name, given[name]]);
  const { data, error } = feedEntrySchema.omit({ url: true }).safeParse(Object.fromEntries(present));
  if (data) return data;
  throw new UsageError(
    error.issues.map(({ path, message }) => `--${String(path[0])}: ${message}`).join('\n'),
  );
}

export async function add(
  session: Session,
  typed: string[],
  flags: EntryFlags & { check: boolean },
): Promise<void> {
  const settings = entrySettings(flags);
  const { encoding } = settings;
  const addresses = await whole(
    session,
    typed.map((url) => ({ url: toAddress(url) })),
  );
  const found = flags.check
    ? await Promise.all(
        addresses.map(({ url }) => feedsAt(session, url, { orUnreadable: !isFile(url), encoding })),
      )
    : addresses;
  const entries = (await whole(session, found.flat())).map((entry) => ({ ...entry, ...settings }));
  for (const { feed, isNew } of await addFeeds(await session.openRuntime(), entries)) {
    await printChange(session, isNew ? 'added' : 'updated', feed);
  }
}

export async function importLists(
  session: Session,
  typed: string[],
  flags: EntryFlags & { bundled?: true },
): Promise<void> {
  if (typed.length === 0 && !flags.bundled) throw new UsageError('name a list of feeds, or give --bundled');
  const { encoding, ...settings } = entrySettings(flags);
  const found = await Promise.all(
    typed.map(toAddress).map((url) => feedsAt(session, url, { orUnreadable: false, encoding })),
  );
  const entries = [...(flags.bundled ? BUNDLED_FEEDS : []), ...(await whole(session, found.flat()))];
  const added = await addFeeds(
    await session.openRuntime(),
    entries.map((entry) => ({ ...entry, ...settings })),
  );
  if (session.json) {
    for (const { feed, isNew } of added) await printChange(session, isNew ? 'added' : 'updated', feed);
  }
  const known = added.filter(({ isNew }) => !isNew).length;
  const rest = known > 0 ? `; ${known} already followed` : '';
  await session.printText(`Added ${counted(added.length - known, 'feed')}${rest}.`);
}

export async function remove(session: Session, wanted: string[]): Promise<void> {
  const { removed, problems } = await removeFeeds(await session.openRuntime(), wanted, session.settings);
  for (const problem of problems) session.problem(problem);
  for (const feed of removed) await printChange(session, 'removed', feed);
}

/** An address as `feeds list` shows it stands for that feed. Any other that is masked is reported. */
async function whole(session: Session, given: FeedEntry[]): Promise<FeedEntry[]> {
  const { entries, problems } = await wholeAddresses(await session.openRuntime(), given);
  for (const problem of problems) session.problem(problem);
  return entries;
}

/** The feed at an address, or those of the list there. A server that is down today may be followed all the same. */
async function feedsAt(
  session: Session,
  url: string,
  { orUnreadable, encoding }: { orUnreadable: boolean; encoding?: string },
): Promise<FeedEntry[]> {
  const source = await openSource(url, session.settings, { encoding, signal: session.signal });
  if (source.kind === 'feed') return [source.entry];
  if (source.kind === 'list') {
    for (const problem of source.problems) session.problem(problem);
    return source.entries;
  }
  if (source.kind === 'unreadable' && orUnreadable) {
    session.telemetry.log.warn(`${shownAddress(url)} is added, but cannot be read now: ${source.error}`);
    return [{ url }];
  }
  session.problem(`${shownAddress(url)}: ${source.error}`);
  return [];
}

function printChange(
  session: Session,
  change: 'added' | 'updated' | 'removed',
  feed: FeedEntry,
): Promise<void> {
  return session.print({ change, url: maskedAddress(feed.url), name: feed.name }, () =>
    renderChange(change, feed),
  );
}
