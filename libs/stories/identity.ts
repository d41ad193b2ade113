import { isAnotherArticle, type Likeness, likenessOf } from '../articles/index.ts';
import { type CompleteArticle, fingerprint } from '../events/index.ts';
import { type Ledger, versionOf } from './ledger.ts';

/** Of the articles that came under one id, so many of the latest are known in an edit that changes their date. */
const SUCCESSORS = 16;

function originOf(article: CompleteArticle): Pick<Likeness, 'source' | 'date'> {
  const { published, seen, source = URL.parse(article.url ?? '')?.hostname } = article;
  return { source, date: published === seen ? undefined : Date.parse(published) };
}

export function likenessOfArticle(article: CompleteArticle): Likeness {
  const { source, date } = originOf(article);
  return likenessOf({ ...article, source }, date);
}

/**
 * The id under which an article is kept. Two archives may both number their rows, and a feed may reuse a link: other
 * news under a known id gets one derived from it. In doubt, it is an edit.
 */
export function identify(article: CompleteArticle, ledger: Ledger): string {
  const first = ledger.find(article.id);
  if (first?.versions.includes(versionOf(article))) return article.id;
  // It keeps a derived id also when the first has expired or been forgotten.
  const { source = '', date = '' } = originOf(article);
  const derived = fingerprint(article.id, source, String(date));
  if (ledger.find(derived)) return derived;
  if (!first) return article.id;

  const likeness = likenessOfArticle(article);
  const { successors = [] } = first;
  const edited = [...successors.toReversed(), article.id].find((id) => {
    const known = ledger.find(id);
    return known && !(known.likeness && isAnotherArticle(known.likeness, likeness));
  });
  if (edited !== undefined) return edited;
  ledger.amend(article.id, { ...first, successors: [...successors, derived].slice(-SUCCESSORS) });
  return derived;
}
