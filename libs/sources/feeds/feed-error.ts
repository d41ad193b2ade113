import { Failure } from '../../platform/errors/index.ts';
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
