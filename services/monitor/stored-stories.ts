import { joinParts, type StoryPart, storyOfPart, topics, type WholeStory } from '../../libs/events/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';

/** The latest state of the stories with these ids, or of all, from `story-parts`. */
export async function readStories(
  runtime: Runtime,
  signal: AbortSignal,
  ids?: readonly string[],
): Promise<WholeStory[]> {
  const stories = new Map<string, Map<string, StoryPart>>();
  const keys = ids && ((key: string) => ids.includes(storyOfPart(key)));
  for await (const { key, value } of runtime.read(topics.storyParts, { follow: false, keys, signal })) {
    if (key === null) continue;
    const parts = stories.get(storyOfPart(key)) ?? new Map<string, StoryPart>();
    stories.set(storyOfPart(key), parts);
    if (value) parts.set(key, value);
    else parts.delete(key);
  }
  return [...stories.values()].flatMap((parts) => joinParts([...parts.values()]) ?? []);
}
