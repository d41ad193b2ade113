import { type CompleteArticle, fingerprint, unpackVector, type Vectors } from '../../events/index.ts';
import { sortable } from '../../stream/state/index.ts';
import { leadOf } from '../articles/index.ts';
import type { Ledger, Member } from './ledger.ts';

/** A story asks for about this many vectors at a time, so that a long one does not keep the others waiting. */
const TEXTS_AT_A_TIME = 64;

export function vectorOf({ vectors }: Ledger, text: string): Float32Array | undefined {
  const stored = vectors.get(fingerprint(text));
  return stored?.length ? new Float32Array(new Uint8Array(stored).buffer) : undefined;
}

/** An empty one records that the encoder refuses the text, so that it is not asked again. */
export function keepVector({ vectors }: Ledger, text: string, vector: Float32Array): void {
  vectors.set(fingerprint(text), new Uint8Array(vector.slice().buffer));
}

/** Keeps the vector that a bare headline came with. That of another encoder is of no use. */
export function keepTitleVector(ledger: Ledger, article: CompleteArticle, { encoder, lead }: Vectors): void {
  if (encoder === ledger.head.encoder && leadOf(article) === article.title)
    keepVector(ledger, article.title, unpackVector(lead));
}

export function dropVectors({ head, vectors, unencoded }: Ledger): void {
  for (const table of [vectors, unencoded]) for (const [key] of table.entries()) table.delete(key);
  head.encoder = undefined;
}

export function queueForEncoding(ledger: Ledger, id: string, { held }: { held: boolean }): void {
  ledger.unencoded.set(sortable(ledger.head.queued++), { id, held });
}

/** The next texts to encode. Articles at the front of the queue that lack nothing leave it, to be compared. */
export function nextToEncode(ledger: Ledger, textsOf: (member: Member) => string[]): string[] {
  const wanted = new Set<string>();
  for (const [place, { id, held }] of ledger.unencoded.entries({ limit: TEXTS_AT_A_TIME })) {
    const member = ledger.members.get(id);
    for (const text of member ? textsOf(member) : []) {
      if (!ledger.vectors.has(fingerprint(text))) wanted.add(text);
    }
    if (wanted.size >= TEXTS_AT_A_TIME) break;
    if (wanted.size > 0) continue;
    ledger.unencoded.delete(place);
    ledger.uncompared.set(id, 'whole');
    if (member && held) ledger.noteArrival(member);
  }
  const [more] = wanted.size === 0 ? ledger.unencoded.entries({ limit: 1 }) : [];
  return more ? nextToEncode(ledger, textsOf) : [...wanted];
}
