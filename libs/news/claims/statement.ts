import { placesIn } from '../../language/names/index.ts';
import { numbersIn, type WrittenNumber } from '../../language/numbers/index.ts';
import { countWords, isStopWord, stem, words } from '../../language/text/index.ts';
import { isAboutMarket, type Mention, mentionsIn } from '../figures/index.ts';
import { type ComparedArticle, NO_DOUBT } from './article.ts';
import type { Kind } from './parameters.ts';
import { mentionsOf, type Reading } from './reading.ts';

/** From this probability up, a line is taken for filler. */
const FILLER = 0.5;

/** What is stored of an article, beside its statements. */
export interface Origin extends Omit<ComparedArticle, 'sentences'> {
  side?: string;
  /** Whether its statements are all that it says. */
  whole: boolean;
  /** It has more lines than any teaser, however few words. */
  long?: boolean | undefined;
}

/** The statement of a side that is likeliest to say the same as another. */
export interface Match {
  side: string;
  id: number;
  probability: number;
}

/** What is stored of a statement. */
export interface StatementRecord extends Reading {
  /** Counts up through the story. */
  id: number;
  articleId: string;
  /** Whether its vectors were there when its article was last given. */
  encoded: boolean;
  /** Absent until it has been matched. Its own side may be among them; unlikely ones are not kept. */
  matches?: Match[];
  claim?: string;
}

/** A figure, in its statement. */
export interface StatedFigure {
  statement: Statement;
  mention: Mention;
}

export interface Meaning {
  /** As the encoder gave it. */
  raw: Float32Array;
  /** In the story's space. */
  placed: Float32Array;
  /** Its mean cosine with the story's other texts. */
  typicality: number;
}

/** A statement in memory. What can be worked out from its record is, when it is first needed. */
export class Statement {
  readonly record: StatementRecord;
  origin: Origin;
  /** Its story sets it, on placing it in its space. */
  meaning: Meaning | undefined;
  #numbers: WrittenNumber[] | undefined;
  #figures: StatedFigure[] | undefined;
  #mentions: readonly Mention[] | undefined;
  #isAboutMarket: boolean | undefined;
  #places: string[] | undefined;
  #terms: string[] | undefined;
  #words: number | undefined;

  constructor(record: StatementRecord, origin: Origin) {
    this.record = record;
    this.origin = origin;
  }

  get side(): string {
    return this.origin.side ?? '';
  }

  /** Filler and a stray's lines are matched, so that they can put an `only` in doubt, but are never shown. */
  get isQuoted(): boolean {
    return !this.origin.stray && (this.record.filler ?? 0) < FILLER;
  }

  /** False while it waits for its vectors. */
  get isMatched(): boolean {
    return this.meaning !== undefined && this.record.matches !== undefined;
  }

  /** How much reason there is to take its article for a stray, from 0 up. */
  get doubt(): number {
    return (this.origin.strayOdds ?? NO_DOUBT) - NO_DOUBT;
  }

  get kind(): Kind {
    return this.origin.fullText ? 'fullText' : 'brief';
  }

  /** The judge of teasers doubts a line that is unlike its story, which in a longer text is just the news. */
  get kindForAbsence(): Kind {
    return this.origin.long ? 'fullText' : this.kind;
  }

  matchOn(side: string): Match | undefined {
    return this.record.matches?.find((match) => match.side === side);
  }

  /** What it is searched by, once it has been placed. */
  get vector(): Float32Array {
    return (this.meaning as Meaning).raw;
  }

  get numbers(): WrittenNumber[] {
    this.#numbers ??= numbersIn(this.record.text, this.origin.lang);
    return this.#numbers;
  }

  /** All its quantities, of which `figures` are the first. */
  get mentions(): readonly Mention[] {
    this.#mentions ??= mentionsIn(this.record.text, this.origin.lang);
    return this.#mentions;
  }

  get figures(): StatedFigure[] {
    this.#figures ??= mentionsOf(this.record, this.origin.lang).map((mention) => ({
      statement: this,
      mention,
    }));
    return this.#figures;
  }

  get isAboutMarket(): boolean {
    this.#isAboutMarket ??= isAboutMarket(this.record.text);
    return this.#isAboutMarket;
  }

  get places(): string[] {
    this.#places ??= [...new Set(placesIn(this.record.text, this.origin.lang).map(({ id }) => id))];
    return this.#places;
  }

  /** The stems of its words of substance, each once. */
  get terms(): string[] {
    const { lang } = this.origin;
    this.#terms ??= [
      ...new Set(
        words(this.record.text, lang).flatMap((word) => (isStopWord(word, lang) ? [] : stem(word, lang))),
      ),
    ];
    return this.#terms;
  }

  get words(): number {
    this.#words ??= countWords(this.record.text, this.origin.lang);
    return this.#words;
  }
}
