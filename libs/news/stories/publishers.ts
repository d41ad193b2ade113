import type { CompleteArticle } from '../../events/index.ts';
import { words } from '../../language/text/index.ts';
import { closeness } from '../../vectors/projection/index.ts';
import { Frequencies } from './frequencies.ts';
import { isSameOutlet } from './outlet.ts';
import type { Sketch } from './sketch.ts';
import { makeSketch } from './sketcher.ts';
import { sparseSum } from './sparse.ts';

/** Texts are read and compared only for the few articles whose words are at least this close. */
const SUSPECT_COSINE = 0.5;
const SUSPECTS = 2;
/** A copy shares this much of the shorter text's runs of words. Independent reports share a quote or two. */
const COPIED_SHARE = 0.7;
const RUN_LENGTH = 4;
const COMPARED_CHARACTERS = 3000;
/** Fewer runs than these can be the same by chance: in a text, in a headline within another, and in one that is the other. */
const FEWEST_RUNS = { text: 12, title: 5, wholeTitle: 4 };
/** An outlet's article this close to one of its own in another language is a translation. */
const TRANSLATION_COSINE = 0.8;

interface Credit {
  /** Equal for articles of one story that are not independent. */
  publisher: string;
  /** The article that this one reprints or translates. */
  copyOf?: string | undefined;
}

interface Credited {
  article: CompleteArticle;
  publisher: string;
  reason: Pick<Credit, 'copyOf'>;
}

/** Whose report an article is, given the other articles of its story. */
export function credit(
  article: CompleteArticle,
  sketch: Sketch,
  sample: readonly Sketch[],
  memberOf: (articleId: string) => Credited | undefined,
): Credit {
  const others = sample.filter((other) => other.articleId !== article.id);
  for (const suspect of suspects(sketch, others)) {
    const member = memberOf(suspect.articleId);
    if (!member || member.reason.copyOf === article.id || !isCopy(article, member.article)) continue;
    return { publisher: member.publisher, copyOf: member.reason.copyOf ?? member.article.id };
  }

  const own = others.filter((other) => isSameOutlet(sketch.outlet, other.outlet));
  const ownIds = [article.id, ...own.map(({ articleId }) => articleId)];
  // One that reprints another outlet's text is credited to that outlet, and so cannot name this one.
  const named = own.find(({ articleId }) => ownIds.includes(memberOf(articleId)?.reason.copyOf ?? articleId));
  const publisher = (named && memberOf(named.articleId)?.publisher) ?? (own[0] ?? sketch).outlet.name;
  const original = own.find(
    (other) => isTranslation(sketch, other) && memberOf(other.articleId)?.reason.copyOf === undefined,
  );
  if (!original) return { publisher };
  return { publisher: memberOf(original.articleId)?.publisher ?? publisher, copyOf: original.articleId };
}

function isTranslation(a: Sketch, b: Sketch): boolean {
  if (a.lang === b.lang || !a.gist || !b.gist) return false;
  return closeness(a.gist, b.gist) >= TRANSLATION_COSINE;
}

function suspects({ lang, terms }: Sketch, others: readonly Sketch[]): Sketch[] {
  return sparseSum
    .holding([terms.words], () =>
      others
        .filter((other) => other.lang === lang)
        .map((other) => ({ other, cosine: sparseSum.dot(other.terms.words) })),
    )
    .filter(({ cosine }) => cosine >= SUSPECT_COSINE)
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, SUSPECTS)
    .map(({ other }) => other);
}

/** Texts decide where both have one, since a wire's clients write their own headlines. */
function isCopy(a: CompleteArticle, b: CompleteArticle): boolean {
  const texts = overlap(a.text, b.text, a.lang);
  if (texts.fewer >= FEWEST_RUNS.text) return texts.shared >= texts.fewer * COPIED_SHARE;
  const titles = overlap(headlineOf(a), headlineOf(b), a.lang);
  const fewest = titles.fewer === titles.more ? FEWEST_RUNS.wholeTitle : FEWEST_RUNS.title;
  return titles.fewer >= fewest && titles.shared === titles.fewer;
}

/** Without the outlet's own name, which some put after a wire's headline. */
function headlineOf({ title, source }: CompleteArticle): string {
  return source && title.endsWith(` ${source}`) ? title.slice(0, -source.length) : title;
}

function overlap(a: string, b: string, lang: string) {
  const [ours, theirs] = [runsOf(a, lang), runsOf(b, lang)];
  return {
    shared: [...ours].filter((run) => theirs.has(run)).length,
    fewer: Math.min(ours.size, theirs.size),
    more: Math.max(ours.size, theirs.size),
  };
}

function runsOf(text: string, lang: string): Set<string> {
  const all = words(text.slice(0, COMPARED_CHARACTERS), lang);
  return new Set(all.slice(RUN_LENGTH - 1).map((_, i) => all.slice(i, i + RUN_LENGTH).join(' ')));
}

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
