import { crc32 } from 'node:zlib';

/** A headline is seldom longer, and only headlines are encoded for several purposes. */
const MOST_TOKENS = 40;
/** Some 30 MB at the built-in model's width. The summarizer is mostly fewer headlines behind embed than this. */
const SLOTS = 512;
/** Before a slot's token ids: whether a thread is at it, and their number. */
const [LOCK, COUNT, IDS] = [0, 1, 2];
const SLOT = IDS + MOST_TOKENS;

/**
 * What the lower layers made of recent headlines, in memory that all threads share. A headline is encoded for
 * stories, for search and for facts, and two thirds of that work is the same each time.
 */
export interface LowerStates {
  slots: Int32Array;
  states: Float32Array;
  width: number;
}

export function createLowerStates(width: number): LowerStates {
  return {
    slots: new Int32Array(new SharedArrayBuffer(4 * SLOTS * SLOT)),
    states: new Float32Array(new SharedArrayBuffer(4 * SLOTS * MOST_TOKENS * width)),
    width,
  };
}

export function recall(kept: LowerStates, ids: Int32Array): Float32Array | undefined {
  return atSlot(kept, ids, (slot, states) => {
    const isSame = slot[COUNT] === ids.length && ids.every((id, at) => slot[IDS + at] === id);
    return isSame ? states.slice() : undefined;
  });
}

export function remember(kept: LowerStates, ids: Int32Array, lower: Float32Array): void {
  atSlot(kept, ids, (slot, states) => {
    slot[COUNT] = ids.length;
    slot.set(ids, IDS);
    states.set(lower);
  });
}

/** No thread waits for another: one that finds the slot taken does without it. */
function atSlot<T>(
  { slots, states, width }: LowerStates,
  ids: Int32Array,
  use: (slot: Int32Array, states: Float32Array) => T,
): T | undefined {
  if (ids.length > MOST_TOKENS) return undefined;
  const number = crc32(ids.join()) % SLOTS;
  const slot = slots.subarray(number * SLOT, (number + 1) * SLOT);
  if (Atomics.exchange(slot, LOCK, 1) === 1) return undefined;
  const start = number * MOST_TOKENS * width;
  const result = use(slot, states.subarray(start, start + ids.length * width));
  Atomics.store(slot, LOCK, 0);
  return result;
}
