import {
  type CompleteArticle,
  joinParts,
  packVector,
  type StoryPart,
  type WholeStory,
} from '../../events/index.ts';
import { memoryState } from '../../stream/state/index.ts';
import { leadOf } from '../articles/index.ts';
import { publishersOf } from '../stories/index.ts';
import { judgesByMeaning } from '../summaries/index.ts';
import type { Passage } from './draft.ts';
import { Reviser, type ReviserOptions } from './reviser.ts';

/** Made once, a summary can afford to read more than one that is revised all day. */
const SAMPLE_SIZE = 100;
/** Nothing outlives the call, so there is no other encoder to tell this one from. */
const STAMP = { encoder: 'given', parameters: 'given' };

export interface StoryOfOptions extends Omit<ReviserOptions, 'translating'> {
  /** Called only if vectors are needed, or would help and can be had. */
  encode(texts: string[], purpose: 'facts' | 'stories'): Promise<Float32Array[]>;
  /** Whether `encode` needs no download. If it does, articles in one language are judged by their words. */
  isModelAtHand(): Promise<boolean>;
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
  const gains = articles.length > 1 && judgesByMeaning(options.parameters);
  const encodes = alwaysEncode || (gains && (await options.isModelAtHand()));
  const leads =
    encodes && gains && articles.length > 2 ? await options.encode(articles.map(leadOf), 'stories') : [];
  reviser.restamp(STAMP);
  publishersOf(articles).forEach(({ publisher, copyOf }, index) => {
    const article = articles[index] as CompleteArticle;
    const lead = leads[index];
    const vectors = lead && { encoder: STAMP.encoder, lead: packVector(lead) };
    reviser.put({ article, publisher, reason: { how: 'joined', copyOf }, vectors, degraded: false });
  });
  for (let texts = reviser.textsToEncode(); encodes && texts.length > 0; texts = reviser.textsToEncode()) {
    reviser.supplyVectors(texts, await options.encode(texts, 'facts'));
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
