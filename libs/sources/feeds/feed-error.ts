import { Failure, messageOf } from '../../platform/errors/index.ts';
import { formatBytes, type Limits } from '../../platform/settings/index.ts';

export type FeedErrorKind =
  | 'empty'
  /** A web page, in place of a feed. */
  | 'page'
  /** A page that asks its visitor to prove that they are a person. */
  | 'challenge'
  /** OPML or a sitemap index, in place of a feed. */
  | 'list'
  | 'unknown'
  | 'limit';

/** Why a document gave no articles. */
export class FeedError extends Failure {
  override name = 'FeedError';
  readonly kind: FeedErrorKind;

  constructor(kind: FeedErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function parseJson(json: string, parse: (json: string) => unknown = JSON.parse): unknown {
  try {
    return parse(json);
  } catch (error) {
    throw new FeedError('unknown', `this is not valid JSON: ${messageOf(error)}`);
  }
}

export function tooLarge(what: string, limit: 'feedSize' | 'pageSize', limits: Limits): FeedError {
  return new FeedError('limit', `${what} is larger than ${formatBytes(limits[limit])} (limits.${limit})`);
}

export function tooManyItems({ feedItems }: Limits): FeedError {
  return new FeedError('limit', `the feed has more than ${feedItems} items (limits.feedItems)`);
}

export function tooDeep({ feedDepth }: Limits): FeedError {
  return new FeedError(
    'limit',
    `the document is nested more than ${feedDepth} levels deep (limits.feedDepth)`,
  );
}

/** What the walls of Cloudflare, DataDome, Imperva, HUMAN, Akamai, AWS, Sucuri and Anubis leave in a page. */
const MARKS =
  /_cf_chl_opt|cf-browser-verification|cf-error-details|cf-turnstile|captcha-delivery\.com|Incapsula incident|px-captcha|errors\.edgesuite\.net|gokuProps|sucuri_cloudproxy|anubis_challenge|sgcaptcha|enable (?:javascript|js) and (?:cookies|disable)|verify (?:that )?you are (?:a )?human|checking your browser/i;

const TITLES =
  /<title[^<>]*>\s*(?:just a moment|attention required|access denied|are you a (?:robot|human)|one moment, please|ddos-guard|security check(?:point)?|human verification|pardon our interruption|captcha)\s*(?:[.…!?|<])/i;

/** Whether a page is a wall that keeps programs out. Ask this only of a page that lacks what was wanted. */
export function isChallenge(html: string): boolean {
  return TITLES.test(html) || MARKS.test(html);
}

export function blocked(): FeedError {
  return new FeedError('challenge', 'blocked: the site sent a page that challenges or refuses programs');
}
