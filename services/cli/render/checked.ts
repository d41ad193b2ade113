import type { PartArticle, WholeStory } from '../../../libs/events/index.ts';
import { languageName } from '../../../libs/language/tags/index.ts';
import { type ComparerOptions, sideOf } from '../../../libs/news/claims/index.ts';
import { isolate } from './quote.ts';
import { bold, counted, dim, toMinute, yellow } from './style.ts';

export type Sides = NonNullable<ComparerOptions['by']>;

const countryNames = new Intl.DisplayNames('en', { type: 'region' });

/** Names a side for a person. */
export function sideNamer(by: Sides): (side: string) => string {
  return (side) => {
    if (by === 'language' && /^[a-z]{2,3}$/.test(side)) return languageName(side);
    if (by === 'country' && /^[A-Z]{2}$/.test(side)) return countryNames.of(side) ?? side;
    return isolate(side);
  };
}

/** What was read on each side, in the order that they reported. "Only" means no more than "not in these". */
export function checkedLines({ articles, coverage }: WholeStory, by: Sides): string[] {
  const name = sideNamer(by);
  const sides = new Map<string, PartArticle[]>();
  for (const article of articles) {
    const side = by === 'language' ? article.lang : sideOf(article, by);
    if (side !== undefined)
      sides
        .set(side, sides.get(side) ?? [])
        .get(side)
        ?.push(article);
  }
  const wereDatedAlike = articles[0]?.published === articles.at(-1)?.published;
  const lines = [...sides].flatMap(([side, own]) => {
    const { fullTexts, feedsDown = [] } = (by === 'language' && coverage[side]) || {};
    const [first] = own as [PartArticle];
    const who = `${first.published === articles[0]?.published ? 'first, at' : 'from'} ${toMinute(first.published)} UTC`;
    const facts = [
      counted(own.length, 'article'),
      counted(new Set(own.map(({ publisher }) => publisher)).size, 'publisher'),
      fullTexts === undefined ? [] : counted(fullTexts, 'full text'),
      wereDatedAlike ? [] : who + (first.source && by !== 'source' ? ` (${isolate(first.source)})` : ''),
    ].flat();
    const down =
      feedsDown.length > 0 ? [yellow(`    feeds that were down: ${feedsDown.map(isolate).join(', ')}`)] : [];
    return [`  ${name(side)}: ${dim(facts.join(', '))}`, ...down];
  });
  return lines.length > 0 ? [bold('What was checked'), ...lines] : [];
}

/** What the latest revision changed in the comparison, if anything. */
export function changesLine({ revision, changes }: WholeStory): string[] {
  const names = (languages: string[]) => [...new Set(languages)].map(sideNamer('language')).join(', ');
  const { languagesJoined, claimsAdded, claimsConfirmed, figuresRevised } = changes;
  const confirming = claimsConfirmed.flatMap(({ languages }) => languages);
  const notes = [
    languagesJoined.length > 0 && `${names(languagesJoined)} joined`,
    claimsAdded.length > 0 && `${counted(claimsAdded.length, 'claim')} added`,
    confirming.length > 0 && `${counted(claimsConfirmed.length, 'claim')} confirmed in ${names(confirming)}`,
    figuresRevised.length > 0 && `${counted(figuresRevised.length, 'figure')} revised`,
  ].filter(Boolean);
  return revision > 1 && notes.length > 0 ? [`${bold(`In revision ${revision}`)}: ${notes.join('; ')}`] : [];
}
