import { Appraisal } from './appraisal.ts';
import { chanceOf } from './parameters.ts';
import { quotablePositions } from './quotable.ts';
import type { Sentence } from './sentence.ts';
import { byArticle, STRESSED_SENTENCES } from './sentences.ts';

/** A reader's language is passed over only if its best line has less than this chance of being good... */
const GOOD = 0.6;
/** ...and another language has one with this chance, which is also this much higher. */
const SOUND = 0.5;
const AHEAD = { title: 0.15, opening: 0.3 };
/** A language that is being quoted is given this much more chance when it is held against those bars. */
const BENEFIT = 0.2;
/** Among foreign languages, it gives way only to one that is worth this much more. */
const WORTH_CHANGING = 0.9;
/** What e times as much text is worth, beside the chances of a good title and a good opening. */
const MORE_TEXT = 0.2;
/** What the chance of the line that is being chosen counts for, where that of the other counts once. */
const AT_STAKE = { title: 3, opening: 2 };

interface Circumstances {
  /** The language that has been quoted so far. */
  previous?: string | undefined;
  appraisal?: Appraisal;
  /** Given, the language is for the summary under it. Else it is for the title. */
  title?: Sentence;
}

/**
 * The language to quote: the first of `preferred` that has a line to tell the event with, else the one that
 * tells it best. There must be a sentence.
 */
export function chooseLanguage(
  sentences: readonly Sentence[],
  preferred: readonly string[],
  { previous, appraisal = new Appraisal({ sentences }), title }: Circumstances = {},
): string {
  const languages = [...new Set(sentences.map(({ lang }) => lang))];
  if (languages.length === 1) return languages[0] as string;
  const made = new Map<string, Offer>();
  const offerOf = (lang: string) => {
    const own = () => sentences.filter((one) => one.lang === lang);
    if (!made.has(lang)) made.set(lang, new Offer(own(), appraisal, title));
    return made.get(lang) as Offer;
  };
  const wanted = title ? 'opening' : 'title';
  const chanceIn = (offer: Offer) => offer[wanted] + (offer.lang === previous ? BENEFIT : 0);
  const offers = () => languages.map(offerOf);

  const known = preferred.filter((lang) => languages.includes(lang));
  const served = known.find((lang) => {
    const offer = offerOf(lang);
    // Words alone are too little to deny readers their language by.
    if (!offer.isEncoded || chanceIn(offer) >= GOOD) return true;
    return offers().every((other) => other[wanted] <= chanceIn(offer) + AHEAD[wanted]);
  });
  if (served) return served;

  const sound = offers().filter((offer) => known.length === 0 || chanceIn(offer) >= SOUND);
  const worths = sound.map(
    (offer) =>
      offer.worth + (AT_STAKE[wanted] - 1) * offer[wanted] + (offer.lang === previous ? WORTH_CHANGING : 0),
  );
  return sound[worths.indexOf(Math.max(...worths))]?.lang ?? (known[0] as string);
}

/** What one language has to tell the story with. */
class Offer {
  readonly lang: string;
  readonly isEncoded: boolean;
  /** The chance that its best title is good, or the given one. */
  readonly title: number;
  /** The chance that its best other line opens well. */
  readonly opening: number;
  readonly worth: number;

  constructor(own: readonly Sentence[], appraisal: Appraisal, given: Sentence | undefined) {
    const articles = byArticle(own);
    const firsts = articles.map(([first]) => first);
    const title = given ?? (appraisal.best(firsts, (line) => appraisal.asTitle(line)) as Sentence);
    const openings = articles.flatMap((article) => {
      const hanging = quotablePositions(article.slice(0, STRESSED_SENTENCES + 2));
      return article.filter(
        ({ text, position }) => (position > 0 || text !== title.text) && hanging.get(position) === false,
      );
    });
    this.lang = (own[0] as Sentence).lang;
    this.isEncoded = firsts.every((line) => appraisal.knowsMeaningOf(line));
    this.title = chanceOf(appraisal.asTitle(title));
    this.opening = Math.max(0, ...openings.map((line) => chanceOf(appraisal.asOpening(line))));
    this.worth =
      this.title + this.opening + MORE_TEXT * Math.log1p(own.reduce((sum, { words }) => sum + words, 0));
  }
}
