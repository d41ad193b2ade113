import type { Article } from '../../../../libs/events/index.ts';
import { detectLanguage } from '../../../../libs/language/text/index.ts';
import { counted } from '../../../../libs/platform/display/index.ts';
import { Failure, UsageError } from '../../../../libs/platform/errors/index.ts';
import { HttpClient } from '../../../../libs/platform/http/index.ts';
import { shownAddress, toAddress } from '../../../../libs/sources/feed-list/index.ts';
import {
  type DocumentOptions,
  FeedError,
  parseFeed,
  readPage,
} from '../../../../libs/sources/feeds/index.ts';
import { fetchDocument, originOf, toFetchFailure } from '../../../../libs/sources/fetching/index.ts';
import { Keys } from '../../../../libs/sources/keys/index.ts';
import { type Inspected, renderInspected } from '../../render/feeds.ts';
import type { Session } from '../../session.ts';

interface Reading {
  items: { article: Article; skipped?: string }[];
  /** Set for a feed, and not for a page. */
  heading?: string;
  truncated?: boolean;
}

interface Flags {
  base?: string;
  encoding?: string;
}

export async function inspect(session: Session, typed: string, { base, encoding }: Flags): Promise<void> {
  if (base !== undefined && !/^https?:$/.test(URL.parse(base)?.protocol ?? '')) {
    throw new UsageError(`--base: expected a web address such as https://example.org/, not ${base}`);
  }
  const address = toAddress(typed);
  const keys = new Keys(address);
  const { items, heading, truncated } = await read(session, address, { base, encoding }).catch((error) => {
    throw error instanceof Failure
      ? new Failure(`${shownAddress(address)}: ${keys.outOfText(toFetchFailure(error).message)}`)
      : error;
  });
  if (heading) await session.printText(heading);
  for (const { article, skipped } of items) {
    const { provenance, ...fields } = keys.outOf(article);
    const lang = await detectLanguage(`${article.title ?? ''}\n${article.text ?? ''}`, provenance?.feedLang);
    const row: Inspected = { ...fields, lang, published: article.published ?? null, skipped };
    await session.print(row, () => renderInspected(row, { whole: !heading }));
  }
  if (truncated)
    session.telemetry.log.warn('the feed breaks off before its end; these are the items before that');
}

async function read(
  { settings, signal }: Session,
  address: string,
  { base, encoding }: Flags,
): Promise<Reading> {
  const { limits, polling, timeZone } = settings;
  const http = new HttpClient({ limits, contact: polling.contact });
  const document = await fetchDocument(address, { http, limits, signal }).finally(() => http.close());
  const options: DocumentOptions = {
    ...originOf(document, { encoding, timeZone }),
    ...(base && { url: base }),
    limits,
  };
  try {
    const { items, format, truncated } = await parseFeed(document.body, options);
    const skipped = items.filter((item) => item.skipped).length;
    return {
      items,
      truncated,
      heading: `A feed (${format}) of ${counted(items.length, 'item')}, ${skipped} skipped.`,
    };
  } catch (error) {
    if (!(error instanceof FeedError && error.kind === 'page')) throw error;
    return { items: [{ article: await readPage(document.body, options) }] };
  }
}
