import type { CompleteArticle } from '../../events/index.ts';
import { Frequencies } from './frequencies.ts';
import { type Credit, type Credited, credit } from './publishers.ts';
import type { Sketch } from './sketch.ts';
import { makeSketch } from './sketcher.ts';

/** An article is compared with so many before it, so time grows only as the group does. */
const RECENT = 200;

let flat: Frequencies | undefined;

/** Whose report each article is, in a group that is known to be one story. It needs no vectors. */
export function publishersOf(articles: readonly CompleteArticle[]): Credit[] {
  flat ??= new Frequencies();
  const credited = new Map<string, Credited>();
  const sketches: Sketch[] = [];
  const credits: Credit[] = [];
  for (const article of articles) {
    const sketch = makeSketch({ article, time: 0 }, sketches.length, flat, undefined);
    const { publisher, copyOf } = credit(article, sketch, sketches.slice(-RECENT), (id) => credited.get(id));
    credited.set(article.id, { article, publisher, reason: { copyOf } });
    sketches.push(sketch);
    credits.push({ publisher, copyOf });
  }
  return credits;
}
