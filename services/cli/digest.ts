import { articleCount, partKey, storyOfPart, topics, type WholeStory } from '../../libs/events/index.ts';
import { counted } from '../../libs/platform/display/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';
import { readStories } from '../monitor/stored-stories.ts';
import { onThisStore } from './render/command.ts';
import { renderComparison } from './render/comparison.ts';
import { renderBrief, renderStory } from './render/story.ts';
import { bold, dim } from './render/style.ts';
import type { Session } from './session.ts';
import { hintAtModels, translatedStory } from './translation.ts';

const IN_FULL = 3;
const IN_BRIEF = 12;

interface Size {
  articles: number;
  languages: number;
}

async function sizesOfStories(runtime: Runtime, signal: AbortSignal): Promise<Map<string, Size>> {
  const sizes = new Map<string, Size>();
  const keys = (key: string) => key === partKey(storyOfPart(key), 'head');
  for await (const { key, value } of runtime.read(topics.storyParts, { follow: false, keys, signal })) {
    const story = value?.kind === 'head' && value.story.status !== 'merged' ? value.story : undefined;
    if (story) sizes.set(story.id, { articles: articleCount(story), languages: story.languages.length });
    else sizes.delete(storyOfPart(key ?? ''));
  }
  return sizes;
}

/** How many stories the store has, and the largest of them. */
export async function printDigest(session: Session, runtime: Runtime): Promise<void> {
  const { reader, signal } = session;
  const sizes = [...(await sizesOfStories(runtime, signal))].sort(
    ([a, x], [b, y]) => y.articles - x.articles || (a < b ? -1 : 1),
  );
  const ids = sizes.slice(0, IN_FULL + IN_BRIEF).map(([id]) => id);
  const found = new Map((await readStories(runtime, signal, ids)).map((story) => [story.id, story]));
  const largest = ids.flatMap((id): WholeStory | [] => found.get(id) ?? []);
  if (largest[0]) largest[0] = await translatedStory(session, largest[0]);
  const digest = {
    type: 'crosswire.digest',
    articles: sizes.reduce((sum, [, { articles }]) => sum + articles, 0),
    stories: sizes.length,
    acrossLanguages: sizes.filter(([, { languages }]) => languages > 1).length,
    largest,
  };
  if (signal.aborted) return;
  await session.print(digest, () => {
    const totals = `${counted(digest.articles, 'article')} in ${counted(digest.stories, 'story', 'stories')}`;
    return [
      '',
      ...largest
        .slice(0, IN_FULL)
        .flatMap((story, index) => [
          `${renderStory(story, reader)}\n`,
          ...(index === 0 && story.claims.length > 0 ? [`${renderComparison(story, reader)}\n`] : []),
        ]),
      ...largest.slice(IN_FULL).map((story) => `${dim(story.id)}  ${renderBrief(story, reader)}`),
      ...(largest.length > IN_FULL ? [''] : []),
      bold(`${totals}, ${digest.acrossLanguages.toLocaleString('en')} in more than one language.`),
      ...largest
        .slice(0, 1)
        .map(({ id }) => `To compare the languages of one: ${onThisStore(session, `stories ${id}`)}`),
    ].join('\n');
  });
  for (const story of largest) await hintAtModels(session, story);
}
