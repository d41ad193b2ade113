import { type Article, fingerprint } from '../../events/index.ts';
import { primaryTag } from '../../language/tags/index.ts';
import { isAnotherArticle, likenessOf } from '../../language/text/index.ts';
import type { FeedItem } from './feed.ts';

/** In most languages that space their words, those that say nothing are short. */
const SHORT_WORD = /(?<![\p{L}\p{M}])[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{1,3}(?![\p{L}\p{M}])/gu;
/** More than a likeness reads. */
const OPENING = 1000;
/** Each item of one id is compared with the others, so their number is bounded. */
const MOST_RIVALS = 100;

/** The words of an item's likeness. To detect its language would cost a process that only polls 200 MB. */
export function wordsOf({ title = '', text = '', provenance }: Article): string {
  const lang = primaryTag(provenance?.feedLang);
  const telling = (words: string) => (lang ? words : words.slice(0, OPENING).replace(SHORT_WORD, ' '));
  return likenessOf({ title: telling(title), text: telling(text), lang: lang ?? 'en' }).words;
}

/** Whether two results of `wordsOf` have next to nothing in common. */
export function areUnrelated(a: string, b: string): boolean {
  return isAnotherArticle({ words: a, date: 0 }, { words: b, date: 1 });
}

/** The id of an item whose own is taken by another article. Every feed that lists it gives it the same. */
export function derivedId({ article: { id, title, text = '', published }, link }: FeedItem): string {
  return fingerprint(link?.id ?? id, title ?? '', text, published ?? '');
}

/**
 * Settles the items that have one id. The latest keeps it, and of equals the first. Another is an article of
 * its own if its words are unrelated, and else is skipped as a repeat.
 */
export function settleRepeats(items: FeedItem[]): void {
  const timeOf = ({ updated, article }: FeedItem) => Date.parse(updated ?? article.published ?? '') || 0;
  const latestFirst = [...items.entries()]
    .filter(([, item]) => !item.skipped)
    .sort(([, a], [, b]) => timeOf(b) - timeOf(a));
  const kept = new Map<string, { at: number; item: FeedItem; words?: string }[]>();
  for (const [at, item] of latestFirst) {
    const { article } = item;
    const rivals = kept.get(article.id);
    if (!rivals) {
      kept.set(article.id, [{ at, item }]);
      continue;
    }
    const words = wordsOf(article);
    const same = rivals.find((rival) => {
      rival.words ??= wordsOf(rival.item.article);
      return !areUnrelated(rival.words, words);
    });
    if (same || rivals.length >= MOST_RIVALS) {
      const { title, text } = same?.item.article ?? {};
      item.skipped = same
        ? `it is the same article as item ${same.at + 1}`
        : 'too many items have its link and headline';
      item.repeats =
        same && (title === article.title && text === article.text ? 'exactly' : 'in other words');
    } else {
      rivals.push({ at, item, words });
      article.id = derivedId(item);
    }
  }
}
