import { articleId, type CompleteArticle, fingerprint, mainEdition } from '../../events/index.ts';

/**
 * The names that an article shares with itself under other links: the id of its page's main edition, and, as
 * aggregators make up a new link at each poll, its site, outlet, words and time. An id that was given has none.
 */
export function aliasesOf({
  id,
  url,
  source,
  title,
  text,
  lang,
  published,
  seen,
}: CompleteArticle): string[] {
  const page = url && mainEdition(url);
  if (!page || id !== articleId({ url })) return [];
  // A date alone would join the day's two bulletins of one name, and a headline alone a paper's letters.
  const hasTime = published !== seen && !published.endsWith('T00:00:00.000Z');
  const site = page.split('/')[0] ?? '';
  return [
    fingerprint(page),
    ...(source && title && hasTime ? [fingerprint(site, source, title, text, lang, published)] : []),
  ];
}
