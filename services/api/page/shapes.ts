import type { Feed, FeedStatus } from '../../../libs/events/index.ts';

export type { AlertEvent, Claim, Figure, PartArticle, Quote, Trigger } from '../../../libs/events/index.ts';
export type {
  FullStory,
  Letter,
  LetterList,
  ListedStory,
  Overview,
  Page,
  Relative,
  Revision,
  StoryPage,
} from '../shapes.ts';

export type FeedRow = Pick<Feed, 'url' | 'country' | 'tags'> &
  Partial<Omit<FeedStatus, 'state'>> & { name: string; state: FeedStatus['state'] | 'waiting' };
