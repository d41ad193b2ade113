import { UsageError } from '../../../libs/platform/errors/index.ts';
import { type FeedEntry, feedEntrySchema } from '../../../libs/sources/feed-list/index.ts';

export type EntryFlags = Partial<
  Record<'name' | 'publisher' | 'country' | 'lang' | 'tags' | 'every' | 'encoding', string>
>;

/** The settings that the flags give a feed, checked as those of the configuration are. */
export function entrySettings({
  name,
  publisher,
  country,
  lang,
  tags,
  every,
  encoding,
}: EntryFlags): Omit<FeedEntry, 'url'> {
  const given = {
    name,
    publisher,
    country,
    lang,
    every,
    encoding,
    tags: tags
      ?.split(/[,;]/)
      .map((tag) => tag.trim())
      .filter(Boolean),
  };
  const present = Object.entries(given).filter(([, value]) => value !== undefined);
  const { data, error } = feedEntrySchema.omit({ url: true }).safeParse(Object.fromEntries(present));
  if (data) return data;
  throw new UsageError(
    error.issues.map(({ path, message }) => `--${String(path[0])}: ${message}`).join('\n'),
  );
}
