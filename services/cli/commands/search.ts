import type { WholeStory } from '../../../libs/events/index.ts';
import {
  asksForRoutine,
  CHIEF_BONUS,
  chiefLabelsOf,
  compile,
  matcherOfTest,
  parseQuery,
  type Query,
  searchableOf,
} from '../../../libs/news/queries/index.ts';
import { rankOf } from '../../../libs/news/view/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { readStories } from '../../monitor/stored-stories.ts';
import { hasNoStore, openDesk } from '../desk.ts';
import { renderHeading } from '../render/story.ts';
import type { Session } from '../session.ts';
import { hintAtModels, translated } from '../translation.ts';
import { queryText } from '../typed-query.ts';
import { resumeOffsets, withLabels } from './stories.ts';

const SHOWN = 20;
const BETWEEN_PAUSES = 500;

interface Flags {
  watch?: string;
  routine: boolean;
  muted: boolean;
  limit?: number;
}

const rank = ({ publishers, languages, updatedAt }: WholeStory) =>
  rankOf(publishers, languages.length, Math.min(Date.parse(updatedAt), Date.now()));

/** It reads the stories themselves, so it needs neither a monitor, nor the model, nor a file of its own. */
export async function search(session: Session, typed: string[], flags: Flags): Promise<void> {
  if (typed.length === 0 && flags.watch === undefined) throw new UsageError('give a query, or --watch');
  if (hasNoStore(session)) return;
  const runtime = await session.openRuntime();
  const desk = await openDesk(session, runtime);
  const watch = flags.watch === undefined ? undefined : desk.watch(flags.watch);
  if (flags.watch !== undefined && !watch) throw new UsageError(`there is no watch named ${flags.watch}`);
  const texts = [
    ...(typed.length > 0 ? [queryText(typed, desk.names)] : []),
    ...(watch ? [watch.query] : []),
  ];
  const query: Query = { kind: 'all', of: texts.map(parseQuery) };
  const test = compile(query, { readers: session.settings.languages, names: desk.names });
  const [matches, chief] = [matcherOfTest(test), chiefLabelsOf(test)];
  const isMuted = matcherOfTest(desk.muted);
  const takesRoutine = flags.routine || asksForRoutine(query);

  const resumeAt = await resumeOffsets(session, runtime);
  const stories = (await readStories(runtime, session.signal)).filter(({ status }) => status !== 'merged');
  const found: { story: WholeStory; place: number }[] = [];
  for (const [at, story] of stories.entries()) {
    if (at % BETWEEN_PAUSES === 0) await session.pause('searching', at / stories.length);
    const searchable = searchableOf(story);
    const isShown = (takesRoutine || !story.about?.routine) && (flags.muted || !isMuted(searchable));
    if (!isShown || !matches(searchable)) continue;
    const isChief = chief.some((label) => searchable.labels.has(label));
    found.push({ story, place: rank(story) + (isChief ? CHIEF_BONUS : 0) });
  }
  session.signal.throwIfAborted();
  found.sort((a, b) => b.place - a.place || (a.story.id < b.story.id ? -1 : 1));

  const shown = found.slice(0, flags.limit ?? (session.json ? undefined : SHOWN));
  for (const { story } of shown) {
    if (session.signal.aborted) return;
    const { title } = await translated(session, { title: story.title });
    await session.print(
      { ...withLabels(story), resumeAt },
      () => `${renderHeading({ ...story, title }, session.reader)}\n`,
    );
    await hintAtModels(session, story);
  }
  const cut = shown.length < found.length ? `; --limit ${found.length} shows all` : '';
  await session.printText(`${found.length} of ${counted(stories.length, 'story', 'stories')}${cut}.`);
}
