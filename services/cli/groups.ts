import type { CompleteArticle, WholeStory } from '../../libs/events/index.ts';
import { needsEncoder } from '../../libs/lab/thesis/index.ts';
import { type Encoder, isModelOnDisk, type Purpose } from '../../libs/models/encoder/index.ts';
import { attemptAll } from '../../libs/models/translators/index.ts';
import { completeArticle } from '../../libs/news/articles/index.ts';
import { Comparer } from '../../libs/news/claims/index.ts';
import { requireEncoder } from '../../libs/news/parameters/index.ts';
import { type StoryOfOptions, storyOf } from '../../libs/news/revisions/index.ts';
import { byWordsAlone } from '../../libs/news/summaries/index.ts';
import { counted } from '../../libs/platform/display/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { type BadRow, fieldOf } from '../../libs/sources/archives/index.ts';
import { loadParameters, openMethod, translatorOf } from '../monitor/index.ts';
import { articlesIn } from './archives.ts';
import { BadRows } from './bad-rows.ts';
import type { Session } from './session.ts';

/** The id of the one story that ungrouped articles make. */
const UNGROUPED = 'all';

interface GroupOptions extends Partial<StoryOfOptions> {
  /** Is given each group before its story is made. */
  prepare?(articles: readonly CompleteArticle[]): Promise<void>;
}

/** A story for each group of the files' articles, in the order that the groups first appear. Nothing is stored. */
export async function* storiesOfGroups(
  session: Session,
  files: readonly string[],
  groupBy: string | undefined,
  options?: GroupOptions,
): AsyncGenerator<WholeStory> {
  yield* storiesOf(session, await readGroups(session, files, groupBy), options);
}

/** A story for each group of articles by id. It empties `groups` as it goes. */
export async function* storiesOf(
  session: Session,
  groups: Map<string, Map<string, CompleteArticle>>,
  { prepare, ...own }: GroupOptions = {},
): AsyncGenerator<WholeStory> {
  if (groups.size === 0) return;
  const { openEncoder, ...usual } = await openOptions(session);
  const options = { ...usual, ...own };
  for (const [id, articles] of groups) {
    session.signal.throwIfAborted();
    // Only claims rest on the parameters: a summary alone may be made with any encoder.
    if (options.comparer.needsVectors(articles.values()))
      requireEncoder(loadParameters(session.settings), (await openEncoder()).name);
    await prepare?.([...articles.values()]);
    const story = await storyOf(id, [...articles.values()], options);
    // A large file is let go of story by story.
    groups.delete(id);
    yield story;
  }
}

async function readGroups(session: Session, files: readonly string[], groupBy: string | undefined) {
  const groups = new Map<string, Map<string, CompleteArticle>>();
  const ungrouped: BadRow[] = [];
  const problem = `it has no "${groupBy}" to group by`;
  const now = Date.now();
  for await (const row of articlesIn(session, files, { plainText: true })) {
    const id = groupBy === undefined ? UNGROUPED : fieldOf(row, groupBy);
    if (id === undefined) ungrouped.push({ file: row.file, line: row.line, problem });
    else {
      const article = await completeArticle(row.article, now);
      groups.set(id, (groups.get(id) ?? new Map()).set(article.id, article));
    }
  }
  if (groups.size === 0 && ungrouped.length > 0)
    throw new Failure(`no article has a "${groupBy}" to group by`);
  const badRows = new BadRows(session);
  for (const row of ungrouped) badRows.add(row);
  badRows.finish();
  return groups;
}

/** The model is downloaded only if it is needed: one language, by the default method, can do without. */
async function openOptions(session: Session): Promise<StoryOfOptions & { openEncoder(): Promise<Encoder> }> {
  const { settings, telemetry, signal } = session;
  const warned = new Set<string>();
  const warn = (message: string) => {
    if (!warned.has(message)) telemetry.log.warn(message);
    warned.add(message);
  };
  let encoder: Encoder | undefined;
  const method = openMethod(settings, () => encoder, warn);
  async function openEncoder(): Promise<Encoder> {
    encoder ??= session.encoder ?? (await session.openEncoder());
    return encoder;
  }
  if (needsEncoder(settings)) await openEncoder();
  const { languages: readers, words } = settings;
  const { encoder: fittedFor, summaries } = loadParameters(settings);
  let encoded = 0;
  const options = {
    openEncoder,
    readers,
    words,
    // A method may rank by any encoder's vectors, of which the fitted judges would make nonsense.
    parameters: encoder && encoder.name !== fittedFor ? byWordsAlone(summaries) : summaries,
    comparer: new Comparer({
      parameters: loadParameters(settings).claims,
      readers,
      words: settings.comparisonWords,
    }),
    ...method,
    async isModelAtHand() {
      // The shipped parameters are not for a server's vectors, so it is not troubled.
      if (settings.encoder.server && !settings.parameters) return false;
      return isModelOnDisk(settings) && (await openEncoder()).name === fittedFor;
    },
    async encode(texts: string[], purpose: Purpose) {
      signal.throwIfAborted();
      const opened = await openEncoder();
      session.progress(`${counted(encoded, 'sentence')} encoded`);
      encoded += texts.length;
      return opened.encode(texts, { purpose });
    },
  };
  const translator = translatorOf(session);
  if (!translator) return options;
  return {
    ...options,
    translate: async (passages) => (await attemptAll(translator, passages, signal)).translations,
  };
}
