import { type CompleteArticle, joinParts, type StoryPart, type WholeStory } from '../../events/index.ts';
import { memoryState } from '../../stream/state/index.ts';
import { publishersOf } from '../stories/index.ts';
import type { Passage } from './draft.ts';
import { Reviser, type ReviserOptions } from './reviser.ts';

/** Made once, a summary can afford to read more than one that is revised all day. */
const SAMPLE_SIZE = 100;

export interface StoryOfOptions extends Omit<ReviserOptions, 'translating'> {
  /** Called only if vectors are needed. */
  encode(texts: string[]): Promise<Float32Array[]>;
  /** Gives the translation of each passage that has one. */
  translate?(passages: Passage[]): Promise<(string | null | undefined)[]>;
}

/** The story of the given articles, as the monitor would have it, in one revision. There must be an article. */
export async function storyOf(
  id: string,
  articles: readonly CompleteArticle[],
  options: StoryOfOptions,
): Promise<WholeStory> {
  const translating = options.translate !== undefined;
  const alwaysEncode = options.alwaysEncode || options.comparer.needsVectors(articles);
  const reviser = new Reviser(memoryState(), id, {
    sampleSize: SAMPLE_SIZE,
    ...options,
    translating,
    alwaysEncode,
  });
  publishersOf(articles).forEach(({ publisher, copyOf }, index) => {
    const article = articles[index] as CompleteArticle;
    reviser.put({ article, publisher, reason: { how: 'joined', copyOf }, degraded: false });
  });
  for (let texts = reviser.textsToEncode(); texts.length > 0; texts = reviser.textsToEncode()) {
    reviser.supplyVectors(texts, await options.encode(texts));
  }
  const revisions = await reviser.revise({ final: false });
  const passages = reviser.passagesToTranslate();
  if (options.translate && passages.length > 0) {
    reviser.supplyTranslations(passages, await options.translate(passages));
    revisions.push(...(await reviser.revise({ final: false })));
  }

  const parts = [...new Map(revisions.flatMap((revision) => revision.parts)).values()];
  const story = joinParts(parts.filter((part): part is StoryPart => part !== null)) as WholeStory;
  const changes = {
    ...story.changes,
    articlesAdded: story.articles.map((article) => article.id),
    languagesJoined: story.languages,
    claimsAdded: story.claims.map((claim) => claim.id),
  };
  return { ...story, revision: 1, changes };
}
