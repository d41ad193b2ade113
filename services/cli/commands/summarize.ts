import { storySchema } from '../../../libs/events/index.ts';
import { storiesOfGroups } from '../groups.ts';
import { renderStory } from '../render/story.ts';
import type { Session } from '../session.ts';
import { hintAtModels } from '../translation.ts';

export async function summarize(session: Session, files: string[], { groupBy }: { groupBy?: string }) {
  for await (const story of storiesOfGroups(session, files, groupBy)) {
    const render = () =>
      session.settings.languages.map((reader) => `${renderStory(story, reader)}\n`).join('\n');
    await session.print(storySchema.parse(story), render);
    await hintAtModels(session, story);
  }
}
