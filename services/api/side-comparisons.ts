import { type Basis, type CompleteArticle, fingerprint, type StoryPart } from '../../libs/events/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import { Comparer, sideOf } from '../../libs/news/claims/index.ts';
import { type Parameters, requireEncoder } from '../../libs/news/parameters/index.ts';
import { storyOf } from '../../libs/news/revisions/index.ts';
import { coverage } from '../../libs/news/summaries/index.ts';
import { groupBy, keepLatest, setLatest } from '../../libs/platform/collections/index.ts';
import { countryCode } from '../../libs/platform/countries/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import type { SideComparison } from './shapes.ts';

/** With the length of an opening, these bound a comparison to some 250 sentences. */
const MOST_SIDES = 8;
const MOST_ARTICLES = 24;
/** They are made one at a time, so that the news goes on. */
const MOST_WAITING = 4;
const MOST_KEPT = 32;
/** The budget of `comparison`. Every claim is given all the same. */
const WORDS = 250;

type Part = Extract<StoryPart, { kind: 'article' }>;
type Sides = 'country' | 'source';

interface Options {
  parameters: Parameters;
  encoder: EncoderSource;
  readers: readonly string[];
}

/** Compares a story's countries or outlets when a reader asks, by the openings of some of its articles. */
export class SideComparisons {
  readonly #options: Options;
  /** By all that they are made from, so that one is made again only when its own articles change. */
  readonly #kept = new Map<string, Promise<SideComparison['story']>>();
  #turn: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(options: Options) {
    this.#options = options;
  }

  async compare(id: string, parts: readonly Part[], by: SideComparison['by']): Promise<SideComparison> {
    const sides = by === 'outlet' ? 'source' : 'country';
    const { chosen, leftOut, isComparable } = choose(parts.map(withCountryCode), sides);
    if (!isComparable) return { by, leftOut: { ...leftOut, articles: parts.length } };
    const key = fingerprint(id, by, JSON.stringify(chosen));
    const story = this.#kept.get(key) ?? this.#enqueue(key, () => this.#make(id, chosen, sides));
    setLatest(this.#kept, key, story);
    keepLatest(this.#kept, MOST_KEPT);
    return { by, story: await story, leftOut };
  }

  #enqueue(key: string, make: () => Promise<SideComparison['story']>) {
    if (this.#waiting >= MOST_WAITING) throw new Failure(`${MOST_WAITING} comparisons are under way already`);
    this.#waiting++;
    const made = this.#turn.then(make).finally(() => this.#waiting--);
    this.#turn = made.catch(() => this.#kept.delete(key));
    return made;
  }

  async #make(id: string, chosen: readonly Part[], by: Sides): Promise<SideComparison['story']> {
    const { parameters, readers } = this.#options;
    const encoder = this.#options.encoder();
    if (!encoder) throw new Failure('the model, which a comparison needs, is not here yet');
    requireEncoder(parameters, encoder.name);
    const story = await storyOf(id, chosen.map(articleOf), {
      readers,
      words: WORDS,
      method: coverage,
      parameters: parameters.summaries,
      comparer: new Comparer({ parameters: parameters.claims, readers, words: WORDS, by }),
      encode: (texts, purpose) => encoder.encode(texts, { purpose }),
      isModelAtHand: async () => true,
    });
    const basis = story.basis && withoutCutTexts(story.basis, chosen, by);
    const claims = story.claims.map((claim) => ({ ...claim, basis }));
    const given = new Map(chosen.map(({ article }) => [article.id, article]));
    return { ...story, basis, claims, articles: story.articles.flatMap((one) => given.get(one.id) ?? []) };
  }
}

function withCountryCode(part: Part): Part {
  const { country } = part.article;
  return { ...part, article: { ...part.article, country: country && countryCode(country) } };
}

/** The sides with the most articles take turns, each with its fullest and then earliest. Copies come last. */
function choose(parts: readonly Part[], by: Sides) {
  const worth = ({ article, opening }: Part) => (article.reason.copyOf ? 0 : 2) + (opening ? 1 : 0);
  const ranked = parts.toSorted(
    (a, b) => worth(b) - worth(a) || Date.parse(a.article.published) - Date.parse(b.article.published),
  );
  const known = ranked.filter(({ article }) => sideOf(article, by));
  const sides = [...groupBy(known, ({ article }) => sideOf(article, by) as string)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const chosen = sides
    .slice(0, MOST_SIDES)
    .flatMap(([, own]) => own.map((part, turn) => ({ part, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_ARTICLES)
    .map(({ part }) => part);
  const leftOut = {
    sides: sides.slice(MOST_SIDES).map(([side]) => side),
    articles: parts.length - chosen.length,
    sideless: parts.length - known.length,
  };
  return { chosen, leftOut, isComparable: sides.length > 1 };
}

function articleOf({ article: { reason, ...article }, opening }: Part): CompleteArticle {
  return { ...article, text: opening?.text ?? '', seen: article.published };
}

/** The start of a long text may be as long as a whole report, but shows no more than a teaser does of what it lacks. */
function withoutCutTexts(basis: Basis, chosen: readonly Part[], by: Sides): Basis {
  const sides = Object.entries(basis).map(([side, { headlines, teasers, fullTexts }]) => {
    const cut = chosen.filter(
      ({ article, opening }) => sideOf(article, by) === side && opening?.isWhole === false,
    );
    const whole = Math.max(0, fullTexts - cut.length);
    return [side, { headlines, teasers: teasers + fullTexts - whole, fullTexts: whole }];
  });
  return Object.fromEntries(sides);
}
