import { type CompleteArticle, storySchema, type WholeStory } from '../../../libs/events/index.ts';
import { attemptAll } from '../../../libs/models/translators/index.ts';
import { Comparer, type ComparerOptions, isMissingFrom, sideOf } from '../../../libs/news/claims/index.ts';
import { sentencesOf } from '../../../libs/news/summaries/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { loadParameters, translatorOf } from '../../monitor/index.ts';
import { storiesOfGroups } from '../groups.ts';
import { renderComparison } from '../render/comparison.ts';
import { renderHeading } from '../render/story.ts';
import type { Session } from '../session.ts';
import { hintAtModels, translatedStory } from '../translation.ts';

export interface CompareOptions {
  groupBy?: string;
  by: NonNullable<ComparerOptions['by']>;
  all?: true;
  missing?: true;
  translate?: true;
}

export async function compare(session: Session, files: string[], options: CompareOptions): Promise<void> {
  const { settings, reader } = session;
  const { groupBy, by, all, missing } = options;
  if (missing && by !== 'language')
    throw new UsageError(`--missing is about languages, so it cannot go with --by ${by}`);
  const pivot = options.translate && openPivot(session);
  const comparer = new Comparer({
    parameters: loadParameters(settings).claims,
    readers: settings.languages,
    words: settings.comparisonWords,
    by,
    missing,
    readAs: pivot?.readAs,
    ...(all && { mostQuotes: Infinity }),
  });
  for await (const whole of storiesOfGroups(session, files, groupBy, { comparer, prepare: pivot?.prepare })) {
    const sideless = whole.articles.filter((article) => sideOf(article, by) === undefined).length;
    if (sideless > 0) {
      session.telemetry.log.warn(`${whole.id}: left out ${counted(sideless, 'article')} with no known ${by}`);
    }
    const story = await translatedStory(session, listed(whole, options, settings.languages));
    const render = () => `${renderHeading(story, reader)}\n\n${renderComparison(story, reader, options)}\n`;
    await session.print(storySchema.parse(story), render);
    await hintAtModels(session, story);
  }
}

/** The story with the claims that were asked for. */
function listed(story: WholeStory, { all, missing }: CompareOptions, readers: readonly string[]): WholeStory {
  const named = new Set([story.comparison.shared, ...Object.values(story.comparison.only)].flat());
  const claims = story.claims.filter(
    (claim) => named.has(claim.id) || (all && (!missing || isMissingFrom(claim, readers, story.languages))),
  );
  const changes = { ...story.changes, claimsAdded: claims.map(({ id }) => id) };
  return { ...story, claims, changes, trimmed: claims.length < story.claims.length };
}

/** Translates each story into the reader's language before it is compared. */
function openPivot(session: Session) {
  const { reader, signal } = session;
  const translator = translatorOf(session);
  if (!translator)
    throw new UsageError(
      '--translate needs a model, which `crosswire models fetch` gets, or a server: see docs/translation.md',
    );
  let translations = new Map<string, string | null | undefined>();
  return {
    /** Of a sentence that gets no translation, the original is matched. */
    async prepare(articles: readonly CompleteArticle[]) {
      const passages = articles
        .flatMap((article) => sentencesOf(article, ''))
        .flatMap(({ text, lang }) => (lang === reader ? [] : { text, from: lang, to: reader }));
      const attempt = await attemptAll(translator, passages, signal);
      signal.throwIfAborted();
      if (attempt.failure) throw new Failure(attempt.failure);
      translations = new Map(
        passages.map(({ text, from }, at) => [`${from} ${text}`, attempt.translations[at]]),
      );
    },
    readAs({ text, lang }: { text: string; lang: string }) {
      const translation = translations.get(`${lang} ${text}`);
      return translation ? { text: translation, lang: reader } : undefined;
    },
  };
}
