import { type Assignment, type CompleteArticle, packVector } from '../../libs/events/index.ts';
import type { Encoder } from '../../libs/models/encoder/index.ts';
import { shippedParameters } from '../../libs/news/parameters/index.ts';

const DIMENSIONS = 384;

/** A vector of a text's words, so that texts with the same names and numbers lie close in any language. */
export function vectorOfWords(text: string): Float32Array {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['']) {
    vector[[...word].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)!) % DIMENSIONS, 7)] += 1;
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** Stands in for the model, and records what it is asked. While `gate` is pending, it does not answer. */
export class RecordingEncoder implements Encoder {
  readonly name = shippedParameters().encoder;
  readonly dimensions = DIMENSIONS;
  readonly calls: { texts: readonly string[]; background?: boolean }[] = [];
  gate: Promise<void> | undefined;

  get texts(): string[] {
    return this.calls.flatMap(({ texts }) => texts);
  }

  async encode(texts: readonly string[], { background }: { background?: boolean } = {}) {
    this.calls.push({ texts, background });
    await this.gate;
    return texts.map(vectorOfWords);
  }

  async close() {}
}

const NOON = '2030-01-01T12:00:00.000Z';

type Details = Partial<CompleteArticle> & { copyOf?: string; withoutVectors?: boolean; at?: string };

/** An article's assignment, as a record for `Timeline.send`. */
export function assigned(storyId: string, id: string, details: Details = {}): [string, Assignment] {
  const { copyOf, withoutVectors, at = NOON, ...fields } = details;
  const article: CompleteArticle = {
    id,
    title: `Ferry runs aground off Vesna, says report ${id}`,
    text: '',
    lang: 'en',
    source: `Outlet ${id}`,
    url: `https://example.org/${id.slice(0, 20)}`,
    published: NOON,
    seen: NOON,
    backfill: false,
    ...fields,
  };
  const vectors = withoutVectors
    ? undefined
    : { encoder: shippedParameters().encoder, lead: packVector(vectorOfWords(article.title)) };
  const publisher = article.publisher ?? id;
  return [
    storyId,
    { kind: 'article', storyId, at, article, vectors, publisher, reason: { how: 'joined', copyOf } },
  ];
}

/** What the cluster stage says when it moves an article. */
export function regrouped(
  from: string,
  to: string,
  id: string,
  details: Details = {},
): [string, Assignment][] {
  const [, assignment] = assigned(to, id, details);
  return [
    decided(from, { kind: 'removed', articleId: id }),
    [to, { ...assignment, reason: { how: 'regrouped', from } } as Assignment],
  ];
}

/** Any other assignment. */
export function decided(storyId: string, decision: object, at = NOON): [string, Assignment] {
  return [storyId, { storyId, at, ...decision } as Assignment];
}
