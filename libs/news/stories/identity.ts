import { type CompleteArticle, fingerprint } from '../../events/index.ts';
import { isAnotherArticle, type Likeness, likenessOf } from '../../language/text/index.ts';
import { type KnownIds, versionOf } from './known-ids.ts';

/** Of the articles that came under one id, so many of the latest are known in an edit that changes their date. */
const SUCCESSORS = 16;

export function likenessOfArticle(article: CompleteArticle): Likeness {
  const { published, seen, source = URL.parse(article.url ?? '')?.hostname } = article;
  return likenessOf({ ...article, source }, published === seen ? undefined : Date.parse(published));
}

/**
 * The id under which an article is kept. Two archives may both number their rows, and a feed may reuse a link: other
 * news under a known id gets one derived from it. In doubt, it is an edit.
 */
export function identify(article: CompleteArticle, knownIds: KnownIds): string {
  const first = knownIds.find(article.id);
  if (!first || first.versions.includes(versionOf(article))) return article.id;
  const likeness = likenessOfArticle(article);
  const derived = fingerprint(article.id, likeness.source ?? '', String(likeness.date ?? ''));
  if (knownIds.find(derived)) return derived;

  const { successors = [] } = first;
  const edited = [...successors.toReversed(), article.id].find((id) => {
    const known = knownIds.find(id);
    return known && !(known.likeness && isAnotherArticle(known.likeness, likeness));
  });
  if (edited !== undefined) return edited;
  knownIds.amend(article.id, { ...first, successors: [...successors, derived].slice(-SUCCESSORS) });
  return derived;
}
