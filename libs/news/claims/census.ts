import type { Basis } from '../../events/index.ts';
import type { Origin, Statement } from './statement.ts';

/** Those that the encoder was trained on. In another, finding no match says nothing. */
export const KNOWN_LANGUAGES = new Set(
  `ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no
  pl pt ro ru sk sl sq sr sv th tr uk ur vi zh`.split(/\s+/),
);

export function isUnderstood({ record, origin, meaning }: Statement): boolean {
  return meaning !== undefined && KNOWN_LANGUAGES.has((record.translation ?? origin).lang);
}

/** Articles that are alike in all that counts for their story as a whole. */
export interface Cohort extends Pick<Origin, 'side' | 'lang' | 'stray'> {
  isEmpty: boolean;
  /** All that they say was taken in and understood. */
  isChecked: boolean;
  /** What was compared of them, if anything. */
  compared: keyof Basis[string] | undefined;
  articles: number;
  statements: number;
  encoded: number;
}

const COUNTS = ['articles', 'statements', 'encoded'] as const;

/** A story's articles in cohorts, so that a revision reads only those that have changed. */
export class Census {
  readonly #cohorts = new Map<string, Cohort>();
  readonly #counted = new Map<string, Cohort>();

  get cohorts(): Cohort[] {
    return [...this.#cohorts.values()];
  }

  /** Without an origin, the article is gone. */
  recount(articleId: string, origin: Origin | undefined, statements: readonly Statement[]): void {
    const before = this.#counted.get(articleId);
    if (before) this.#add(before, -1);
    this.#counted.delete(articleId);
    if (!origin) return;
    const own = cohortOf(origin, statements);
    this.#counted.set(articleId, own);
    this.#add(own, 1);
  }

  #add(own: Cohort, sign: 1 | -1): void {
    const key = JSON.stringify([own.side, own.lang, own.stray, own.isEmpty, own.isChecked, own.compared]);
    const cohort = this.#cohorts.get(key) ?? { ...own, articles: 0, statements: 0, encoded: 0 };
    for (const count of COUNTS) cohort[count] += sign * own[count];
    if (cohort.articles > 0) this.#cohorts.set(key, cohort);
    else this.#cohorts.delete(key);
  }
}

function cohortOf({ side, lang, stray, whole, fullText }: Origin, statements: readonly Statement[]): Cohort {
  const placed = statements.filter(({ meaning }) => meaning);
  const hasText = placed.some(({ record }) => record.position > 0);
  const kind = fullText ? 'fullTexts' : hasText ? 'teasers' : 'headlines';
  return {
    side,
    lang,
    stray,
    isEmpty: statements.length === 0,
    isChecked: whole && statements.every(isUnderstood),
    compared: placed.length > 0 ? kind : undefined,
    articles: 1,
    statements: statements.length,
    encoded: statements.filter(({ record }) => record.encoded).length,
  };
}
