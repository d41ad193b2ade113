import type { Codec } from '../../../stream/state/index.ts';

/** What the counts and the order of closing depend on. */
export type Standing = Pick<Story, 'size' | 'grewAt' | 'grewAfter' | 'multilingual' | 'late'>;

/** An open story, without its articles. */
export class Story {
  /** Sixteen hexadecimal digits. */
  readonly id: string;
  /** The number of its first article. */
  readonly number: number;
  size = 0;
  /** The earliest and the latest date of its articles. */
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;
  /** Event time, and the count of all articles, when it last grew. */
  grewAt = Number.NEGATIVE_INFINITY;
  grewAfter = 0;
  /** Stories that an analyst took one of its articles out of. */
  apart: readonly string[] = NONE;
  /** Whether an analyst has merged it or taken an article out. Nothing then leaves it by itself. */
  pinned: true | undefined;
  /** Whether a replay brought one of its articles, so that it is kept until it is forgotten. */
  imported: true | undefined;
  multilingual = false;
  /** Whether it was so far behind the clock when it last grew that its dates alone would close it. */
  late = false;
  /** Of the sketches of its sample, rising. */
  serials: readonly number[] = NONE;
  /** As it was last stored. */
  stored: Standing | undefined;

  constructor(id: string, number: number) {
    this.id = id;
    this.number = number;
  }
}

const NONE: readonly never[] = [];

export function standingOf({ size, grewAt, grewAfter, multilingual, late }: Story): Standing {
  return { size, grewAt, grewAfter, multilingual, late };
}

export const ID_BYTES = 8;

const NUMBER_BYTES = 8;
const FIXED_NUMBERS = 6;
const HEADER = 2 + ID_BYTES;

/**
 * Its flags, the size of its sample, its id, its numbers, and the ids of `apart`. It is no JSON because the store
 * deflates that by the pack, and stories are read one by one.
 */
export const storyCodec: Codec<Story> = {
  encode({ id, number, size, first, last, grewAt, grewAfter, apart, serials, ...flags }) {
    const numbers = [number, size, first, last, grewAt, grewAfter, ...serials];
    const stored = Buffer.alloc(HEADER + numbers.length * NUMBER_BYTES + apart.length * ID_BYTES);
    const set = [flags.pinned, flags.imported, flags.multilingual, flags.late];
    stored[0] = set.reduce((bits, flag, bit) => (flag ? bits | (1 << bit) : bits), 0);
    stored[1] = serials.length;
    let at = 2 + stored.write(id, 2, 'hex');
    for (const value of numbers) at = stored.writeDoubleLE(value, at);
    stored.write(apart.join(''), at, 'hex');
    return stored;
  },
  decode(bytes) {
    const stored = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const numberAt = (place: number) => stored.readDoubleLE(HEADER + place * NUMBER_BYTES);
    const has = (bit: number) => ((stored[0] as number) & (1 << bit)) !== 0;
    const story = new Story(stored.toString('hex', 2, HEADER), numberAt(0));
    story.size = numberAt(1);
    story.first = numberAt(2);
    story.last = numberAt(3);
    story.grewAt = numberAt(4);
    story.grewAfter = numberAt(5);
    story.pinned = has(0) || undefined;
    story.imported = has(1) || undefined;
    story.multilingual = has(2);
    story.late = has(3);
    story.serials = Array.from({ length: stored[1] as number }, (_, n) => numberAt(FIXED_NUMBERS + n));
    const end = HEADER + (FIXED_NUMBERS + story.serials.length) * NUMBER_BYTES;
    for (let at = end; at < stored.length; at += ID_BYTES)
      story.apart = [...story.apart, stored.toString('hex', at, at + ID_BYTES)];
    story.stored = standingOf(story);
    return story;
  },
};
