import type { Member } from './members.ts';

const cameWith = ({ reason }: Member) => (reason.how === 'merged' ? reason.from : undefined);

/** The articles that a merged story brought, and those that have since joined for being like one of them. */
export function broughtBy(mergedId: string, members: readonly Member[]): Member[] {
  const ids = new Set(members.flatMap((one) => (cameWith(one) === mergedId ? one.article.id : [])));
  for (const { article, reason } of members)
    if (reason.how === 'joined' && reason.match && ids.has(reason.match.nearest)) ids.add(article.id);
  return members.filter(({ article }) => ids.has(article.id));
}

/** The merge that is undone by parting this article from the rest: one side is just what a merged story brought. */
export function mergeUndoneBy(
  taken: Member,
  members: readonly Member[],
): { mergedId: string; members: Member[] } | undefined {
  const rest = members.filter(({ article }) => article.id !== taken.article.id);
  const [own, origins] = [cameWith(taken), new Set(rest.map(cameWith))];
  if (own !== undefined && !origins.has(own)) return { mergedId: own, members: [taken] };
  const [theirs] = origins;
  return origins.size === 1 && theirs !== undefined && theirs !== own
    ? { mergedId: theirs, members: rest }
    : undefined;
}
