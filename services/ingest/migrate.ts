import { withPorts } from '../../libs/platform/http/index.ts';
import { type State, visitPage } from '../../libs/stream/state/index.ts';
import type { Followed } from './followed.ts';

export const STATE_VERSION = 2;

/** From version 1. Items keep their ids, and each feed is read whole once, which gives them their likeness. */
export function migrate(state: State, _from: number, cursor: string | undefined): string | undefined {
  const feeds = state.table<Followed>('feeds');
  return visitPage(feeds, cursor, (key, followed) => {
    const { feed, moved, lastPoll, due } = followed;
    feeds.set(key, {
      ...followed,
      moved: moved && { ...moved, reach: moved.reach && withPorts(moved.reach, feed.url) },
      validators: undefined,
      scheduled: lastPoll ?? due,
      isKeyedByAddress: true,
    });
  });
}
