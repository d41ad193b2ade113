import { z } from 'zod';

export const feedSchema = z.object({ url: z.string() });

export const feedStatusSchema = z.object({ url: z.string() });

/** Keys of `feeds` and `feed-status` are a host, a space and the feed's address. */
export function hostOfFeedKey(key: string): string {
  return key.slice(0, key.indexOf(' '));
}
