import { Appraisal } from './appraisal.ts';
import type { Sentence } from './method.ts';
import { chanceOf } from './parameters.ts';
import { quotablePositions } from './quotable.ts';
import { byArticle } from './sentences.ts';
import { STRESSED_SENTENCES } from './weights.ts';

/** A foreign language that is being quoted gives way only to one that is worth this much more. */
const WORTH_CHANGING = 0.6;
/** What e times as much text is worth, beside the chances of a good title and a good opening. */
const MORE_TEXT = (globalThis as any).T?.text ?? 0.2;

/**
 * The language to quote: the first of `preferred` that the story has, else the one that tells it best.
 * There must be a sentence.
 */
export function chooseLanguage(
  sentences: readonly Sentence[],
  preferred: readonly string[],
  previous?: string,
  appraisal = new Appraisal({ sentences }),
): string {
  const languages = [...new Set(sentences.map(({ lang }) => lang))];
  const settled = languages.length === 1 ? languages[0] : preferred.find((lang) => languages.includes(lang));
  if (settled) return settled;
  const worths = languages.map((lang) => {
    const own = sentences.filter((sentence) => sentence.lang === lang);
    return worthOf(own, appraisal) + (lang === previous ? WORTH_CHANGING : 0);
  });
  return languages[worths.indexOf(Math.max(...worths))] as string;
}

function worthOf(own: readonly Sentence[], appraisal: Appraisal): number {
  const title = appraisal.best(own.filter(({ position }) => position === 0), (line) => appraisal.asTitle(line));
  const openings = byArticle(own).flatMap((article) => {
    const hanging = quotablePositions(article.slice(0, STRESSED_SENTENCES + 2));
    return article.filter((line) => line.text !== title?.text && hanging.get(line.position) === false);
  });
  const opening = appraisal.best(openings, (line) => appraisal.asOpening(line));
  return (
    (title ? chanceOf(appraisal.asTitle(title)) : 0) +
    (opening ? chanceOf(appraisal.asOpening(opening)) : 0) +
    MORE_TEXT * Math.log1p(own.reduce((sum, { words }) => sum + words, 0))
  );
}
