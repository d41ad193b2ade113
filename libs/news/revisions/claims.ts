import {
  articleCount,
  type Claim,
  type CompleteArticle,
  claimsNamedBy,
  fingerprint,
} from '../../events/index.ts';
import type { Compared, ComparedArticle, Comparer } from '../claims/index.ts';
import { fillerChance, quotablePositions, type SummaryParameters } from '../summaries/index.ts';
import type { Member, StoryDraft } from './draft.ts';
import { memberOf, sentencesIn } from './member.ts';
import type { Translations } from './translations.ts';
import { vectorOf } from './vectors.ts';

const NOTHING_COMPARED: Compared = {
  claims: [],
  updated: [],
  comparison: { shared: [], only: {} },
  figures: [],
  changes: { claimsAdded: [], claimsConfirmed: [], claimsRemoved: [], figuresRevised: [] },
};

export function forComparing(member: Member): ComparedArticle {
  const { id, lang, source, url, country, published, publisher } = member.part;
  const all = sentencesIn(member);
  const quotable = quotablePositions(all);
  const sentences = all.map(({ text, position }) => ({
    text,
    position,
    quotable: quotable.has(position),
    hangs: quotable.get(position),
  }));
  return { id, lang, source, url, country, published, publisher, fullText: member.fullText, sentences };
}

/** An article as the comparer gets it, for a caller that has no story. */
export function comparedArticle(article: CompleteArticle, publisher: string): ComparedArticle {
  return forComparing(memberOf({ article, publisher, reason: { how: 'joined' }, degraded: false }));
}

interface CompareOptions {
  comparer: Comparer;
  parameters: SummaryParameters;
  progress?(): void;
}

/** Gives the comparer the articles that are ready for it. Most stories have one article, and never trouble it. */
export function compare(draft: StoryDraft, { comparer, parameters, progress }: CompareOptions): Compared {
  const { head, members, uncompared } = draft;
  head.compared ||= articleCount(head) > 1;
  if (!head.compared) return NOTHING_COMPARED;

  // What is filler depends on the parameters too.
  if (head.outdated) for (const [, { id }] of draft.listing.entries()) uncompared.set(id, 'whole');
  const changed: ComparedArticle[] = [];
  const removed: string[] = [];
  const waiting = [...uncompared.entries()];
  for (const [id, extent] of waiting) {
    const member = members.get(id);
    if (!member) removed.push(id);
    else {
      const article = withVerdicts(draft, forComparing(member), parameters);
      changed.push(extent === 'whole' ? article : encodedPart(draft, comparer, article));
    }
  }
  changed.sort((a, b) => Date.parse(a.published) - Date.parse(b.published));
  const compared = comparer.revise(draft.state, draft.id, {
    changed,
    removed,
    vectorOf: (text) => vectorOf(draft, text),
    waiting: languagesWaiting(draft, comparer),
    anew: head.outdated,
    progress,
  });
  head.outdated = undefined;
  for (const [id] of waiting) uncompared.delete(id);
  return compared;
}

function languagesWaiting({ languages, unencoded, members }: StoryDraft, comparer: Comparer): string[] {
  // In a story that needs no vectors, all wait for ever.
  if (!comparer.needsVectors(languages.map((lang) => ({ lang })))) return [];
  return [...new Set([...unencoded.entries()].flatMap(([, { id }]) => members.get(id)?.part.lang ?? []))];
}

function withVerdicts(
  draft: StoryDraft,
  article: ComparedArticle,
  parameters: SummaryParameters,
): ComparedArticle {
  const sentences = article.sentences.map((sentence) => ({
    ...sentence,
    filler: fillerChance({ ...sentence, lang: article.lang }, vectorOf(draft, sentence.text), parameters),
  }));
  return {
    ...article,
    sentences,
    stray: draft.strays.has(article.id),
    strayOdds: draft.strayOdds.get(article.id),
  };
}

/** What an edit removed is withdrawn at once, while what it added waits for its vectors. */
function encodedPart(draft: StoryDraft, comparer: Comparer, article: ComparedArticle): ComparedArticle {
  const sentences = article.sentences.filter((sentence) => {
    const [statement] = comparer.textsOf({ ...article, sentences: [sentence] });
    return statement !== undefined && vectorOf(draft, statement) !== undefined;
  });
  return { ...article, sentences };
}

/** Translates the representative of each claim that is shown, for the readers whose languages do not carry it. */
export function translateClaims(
  { head }: StoryDraft,
  compared: Compared,
  translations: Translations,
  readers: readonly string[],
): Compared {
  const named = claimsNamedBy(compared.comparison);
  const updated = new Map(compared.updated.map((claim) => [claim.id, claim]));
  const told: string[] = [];
  const claims = compared.claims.map((claim): Claim => {
    const [representative, ...others] = named.has(claim.id) ? claim.evidence : [];
    if (!representative) return claim;
    const quote = translations.translate(
      representative,
      readers.filter((reader) => !claim.languages.includes(reader)),
    );
    if (!quote.translations) return claim;
    const translated = { ...claim, evidence: [quote, ...others] };
    const digest = fingerprint(claim.id, JSON.stringify(quote));
    if (updated.has(claim.id) || !head.translatedClaims?.includes(digest)) updated.set(claim.id, translated);
    told.push(digest);
    return translated;
  });
  head.translatedClaims = told;
  return { ...compared, claims, updated: [...updated.values()] };
}
