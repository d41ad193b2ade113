import { fingerprint, packDirection, unpackDirection } from '../../events/index.ts';
import { sortable } from '../../stream/state/index.ts';
import type { Member, StoryDraft } from './draft.ts';

/** A story asks for about this many vectors at a time, so that a long one does not keep the others waiting. */
const TEXTS_AT_A_TIME = 64;

/** Version 1 of the state has float32, whose last byte is a quotation mark only in a number under 1e-16. */
const isPacked = (stored: Uint8Array) => stored[0] === 0x22 && stored.at(-1) === 0x22;

export function vectorOf({ vectors }: StoryDraft, text: string): Float32Array | undefined {
  const stored = vectors.get(fingerprint(text));
  if (!stored?.length) return undefined;
  return isPacked(stored)
    ? unpackDirection(Buffer.from(stored.buffer, stored.byteOffset + 1, stored.length - 2).toString())
    : new Float32Array(new Uint8Array(stored).buffer);
}

/** An empty one records that the encoder refuses the text, so that it is not asked again. */
export function keepVector({ vectors }: StoryDraft, text: string, vector: Float32Array): void {
  // As JSON, it is stored beside the rest of its story.
  vectors.set(fingerprint(text), Buffer.from(vector.length > 0 ? JSON.stringify(packDirection(vector)) : ''));
}

/** The first few of these texts that have no vector yet. */
export function lackingVectors({ vectors }: StoryDraft, texts: readonly string[]): string[] {
  return [...new Set(texts)]
    .filter((text) => text !== '' && !vectors.has(fingerprint(text)))
    .slice(0, TEXTS_AT_A_TIME);
}

export function copyVectors(from: StoryDraft, to: StoryDraft, texts: readonly string[]): void {
  if (from.head.encoder !== to.head.encoder) return;
  for (const key of new Set(texts.map((text) => fingerprint(text)))) {
    const vector = from.vectors.get(key);
    if (vector) to.vectors.set(key, vector);
  }
}

export function dropVectors({ head, vectors, unencoded }: StoryDraft): void {
  for (const table of [vectors, unencoded]) for (const [key] of table.entries()) table.delete(key);
  head.encoder = undefined;
}

export function queueForEncoding(draft: StoryDraft, id: string, { held }: { held: boolean }): void {
  draft.unencoded.set(sortable(draft.head.queued++), { id, held });
}

/** The next texts to encode. Articles at the front of the queue that lack nothing leave it, to be compared. */
export function nextToEncode(draft: StoryDraft, textsOf: (member: Member) => string[]): string[] {
  const wanted = new Set<string>();
  for (const [place, { id, held }] of draft.unencoded.entries({ limit: TEXTS_AT_A_TIME })) {
    const member = draft.members.get(id);
    for (const text of member ? textsOf(member) : []) {
      if (!draft.vectors.has(fingerprint(text))) wanted.add(text);
    }
    if (wanted.size >= TEXTS_AT_A_TIME) break;
    if (wanted.size > 0) continue;
    draft.unencoded.delete(place);
    draft.uncompared.set(id, 'whole');
    if (member && held) draft.noteArrival(member);
  }
  const [more] = wanted.size === 0 ? draft.unencoded.entries({ limit: 1 }) : [];
  return more ? nextToEncode(draft, textsOf) : [...wanted];
}
