import { fingerprint } from '../../events/index.ts';
import type { Member, StoryDraft } from './draft.ts';

/** Counts an article into its story's totals, or with -1 out of them. */
export function tally(draft: StoryDraft, { part, fullText, degraded }: Member, step: 1 | -1): void {
  const { head } = draft;
  const { lang, published, publisher } = part;
  const coverage = head.coverage[lang] ?? {
    articles: 0,
    publishers: 0,
    fullTexts: 0,
    firstPublished: published,
  };
  coverage.articles += step;
  coverage.publishers += countPublisher(draft, fingerprint(publisher, lang), step);
  coverage.fullTexts += fullText ? step : 0;
  if (Date.parse(published) < Date.parse(coverage.firstPublished)) coverage.firstPublished = published;
  if (coverage.articles > 0) head.coverage[lang] = coverage;
  else delete head.coverage[lang];

  head.publishers += countPublisher(draft, fingerprint(publisher), step);
  head.degradedArticles += degraded ? step : 0;
  if (!head.updatedAt || Date.parse(published) > Date.parse(head.updatedAt)) head.updatedAt = published;
}

/** Gives the change in the number of publishers. */
function countPublisher({ publishers }: StoryDraft, key: string, step: 1 | -1): number {
  const before = publishers.get(key) ?? 0;
  if (before + step > 0) publishers.set(key, before + step);
  else publishers.delete(key);
  return Math.sign(before + step) - Math.sign(before);
}
