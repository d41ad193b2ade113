import type { Feed, FeedSettings, FeedStatus } from '../../../libs/events/index.ts';

export type {
  About,
  AlertEvent,
  BriefedStory,
  Briefing,
  BriefingSection,
  Figure,
  FollowUp,
  Mute,
  NameCorrection,
  NewsTopic,
  PartArticle,
  Quote,
  Trigger,
} from '../../../libs/events/index.ts';
export type {
  CountedEntity,
  Facets,
  ListedWatch,
  MuteList,
  Preview,
  Timeline,
  WatchList,
} from '../following.ts';
export type {
  FullStory,
  Letter,
  LetterList,
  ListedStory,
  Overview,
  Page,
  Relative,
  Revision,
  SentList,
  SideComparison,
  Storyline,
  StoryPage,
} from '../shapes.ts';

// The schemas of these two lie among code that needs Node.js, whose types clash with the browser's.

export type FeedRow = Pick<Feed, 'url' | 'country' | 'list'> &
  Partial<Omit<FeedStatus, 'state'>> & {
    name: string;
    state: FeedStatus['state'] | 'waiting';
    settings: Omit<FeedSettings, 'every'> & { every?: string };
    hasLogin?: true;
    named?: true;
  };

export interface CheckedFeed {
  result: 'found' | 'already-there' | 'not-a-feed' | 'unreadable';
  readFrom?: string;
  title?: string;
  lang?: string;
  items?: number;
  headlines?: string[];
  error?: string;
  feed?: FeedRow;
}
