import type { About, Coverage, Headline, PartArticle, Story, StoryArticle } from '../../events/index.ts';
import { bytes, type State, sortable, type Table } from '../../stream/state/index.ts';
import type { Reading } from '../subjects/index.ts';

/** A text to translate, with the two languages. */
export interface Passage {
  text: string;
  from: string;
  to: string;
  isTitle?: true;
}

/** An article as its story keeps it. */
export interface Member {
  part: PartArticle;
  /** Each with its length in words. The first is the title, which may be empty. */
  sentences: [text: string, words: number][];
  meaning?: Headline['meaning'];
  /** The direction of its lead's vector, which tells whether it is a stray. */
  lead?: { encoder: string; direction: string } | undefined;
  fullText: boolean;
  seen: string;
  /** It was placed without the encoder's vectors. */
  degraded: boolean;
}

/** What decides whether an article stays in the sample. */
export interface Sampled {
  id: string;
  published: number;
  publisher: string;
  /** 0 for a headline, 1 for a teaser, 2 for a full text. */
  depth: number;
}

export type Quotes = Pick<Story, 'title' | 'summary'>;

/** What is known of a story as a whole. It does not grow with the story's articles. */
interface Head {
  /** The last one published; 0 before the first. */
  revision: number;
  status: Story['status'];
  mergedInto?: string;
  mergedFrom: string[];
  splitFrom?: string;
  splitCause?: Story['splitCause'];
  /** Of its articles' feeds. Absent while they are to be gathered again. */
  labels?: { tags: string[]; countries: string[]; isCut: boolean } | undefined;
  follows?: string[];
  updatedAt?: string;
  coverage: Record<string, Coverage>;
  publishers: number;
  degradedArticles: number;
  /** The articles that summaries are made from, by language. */
  sample: Record<string, Sampled[]>;
  /** The name of the encoder that its vectors are from. Absent once they have been dropped. */
  encoder?: string | undefined;
  /** A digest of the parameters that its claims are judged by. */
  parameters?: string | undefined;
  /** The encoder or the parameters have changed since it was last compared. */
  outdated?: true | undefined;
  /** Its closing has been published. A correction may still follow. */
  ended?: true;
  /** How many articles have been queued for encoding, which numbers the next. */
  queued: number;
  /** The key in `listing` of the article that last had its turn to be judged against the story's core. */
  judgedUpTo?: string | undefined;
  /** What has come since the last revision: some news, or nothing but backfill. */
  arrived?: 'news' | 'backfill';
  /** What the last revision showed with no translation, and has not been answered since. */
  untranslated?: Passage[];
  /** Whether the comparer has been given it. */
  compared?: boolean;
  /** A digest of each claim that the last revision showed with a translation. */
  translatedClaims?: string[];
  about?: About | undefined;
  /** Whether it has yet to be published with a second publisher. */
  isAlone?: true | undefined;
  /** Of the last revision. */
  shown?: Quotes & Pick<Story, 'languages'> & { digest: string };
}

/**
 * Only `story-parts` tells of the last two, which wait for a revision and cause none: `annotated` is a change to what
 * no event holds, and an article that `passed` came and left between two revisions.
 */
export type ArticleChange = 'added' | 'edited' | 'removed' | 'annotated' | 'passed';

/** Past the year 30000, in milliseconds. */
const END_OF_TIME = 1e15;

/** What the next revision of one story is made from. Changes to `head` count once they are saved. */
export class StoryDraft {
  readonly state: State;
  readonly id: string;
  readonly head: Head;
  readonly members: Table<Member>;
  /** The articles, newest first. */
  readonly listing: Table<StoryArticle>;
  /** How many articles each publisher has, in each language and in all. */
  readonly publishers: Table<number>;
  /** The articles that have changed since the last revision. */
  readonly changes: Table<ArticleChange>;
  /** The articles whose sentences may lack vectors, in the order that they came. One that is `held` is new to the story. */
  readonly unencoded: Table<{ id: string; held: boolean }>;
  /** The articles that the comparer is to be given at the next revision, or told are gone. */
  readonly uncompared: Table<'whole' | 'encoded-part'>;
  /** The articles that are about another event than the story's core. */
  readonly strays: Table<true>;
  /** The log odds that an article is a stray, as the comparer was last told them. */
  readonly strayOdds: Table<number>;
  /** What articles are about, with the stamps of what read them, and the corrections that bore on each. */
  readonly readings: Table<{ reader: string; names: string; corrections: string; reading: Reading }>;
  readonly vectors: Table<Uint8Array>;
  readonly translations: Table<string | null>;
  readonly #heads: Table<Head>;
  readonly #all: Table<Uint8Array>;

  constructor(state: State, id: string) {
    const space = `story/${id}`;
    this.state = state;
    this.id = id;
    this.#all = state.table(space, bytes);
    this.#heads = state.table(space);
    this.members = state.table(`${space}/members`);
    this.listing = state.table(`${space}/listing`);
    this.publishers = state.table(`${space}/publishers`);
    this.changes = state.table(`${space}/changes`);
    this.unencoded = state.table(`${space}/unencoded`);
    this.uncompared = state.table(`${space}/uncompared`);
    this.strays = state.table(`${space}/strays`);
    this.strayOdds = state.table(`${space}/stray-odds`);
    this.readings = state.table(`${space}/readings`);
    this.vectors = state.table(`${space}/vectors`, bytes);
    this.translations = state.table(`${space}/translations`);
    this.head = this.#heads.get('head') ?? {
      revision: 0,
      status: 'open',
      mergedFrom: [],
      coverage: {},
      publishers: 0,
      degradedArticles: 0,
      sample: {},
      queued: 0,
    };
  }

  /** In the order of their first articles. */
  get languages(): string[] {
    return Object.entries(this.head.coverage)
      .sort(
        ([a, x], [b, y]) => Date.parse(x.firstPublished) - Date.parse(y.firstPublished) || (a < b ? -1 : 1),
      )
      .map(([lang]) => lang);
  }

  /** Notes that an article has had a part in the next revision. */
  noteArrival({ part: { backfill } }: Member): void {
    this.head.arrived = backfill ? (this.head.arrived ?? 'backfill') : 'news';
  }

  save(): void {
    this.#heads.set('head', this.head);
  }

  drop(): void {
    for (const [key] of this.#all.entries()) this.#all.delete(key);
  }
}

export function listingKey({ id, published }: StoryArticle): string {
  return `${sortable(END_OF_TIME - Date.parse(published))}/${id}`;
}

/** The id of the next story that has a draft, in the order of ids. */
export function storyAfter(state: State, id: string): string | undefined {
  const [next] = state.table('story', bytes).entries({ after: id && `${id}/\u{10ffff}`, limit: 1 });
  return next?.[0].slice(0, next[0].indexOf('/'));
}
