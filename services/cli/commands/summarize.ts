import type { Command } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import { addMethodFlags, METHOD_FLAGS } from '../method-flags.ts';
import type { Session } from '../session.ts';

async function summarize(session: Session, files: string[], { groupBy }: { groupBy?: string }) {
  const [{ storiesOfGroups }, { storySchema }, { renderStory }, { hintAtTranslator }] = await Promise.all([
    import('../groups.ts'),
    import('../../../libs/events/index.ts'),
    import('../render/story.ts'),
    import('../translator-hint.ts'),
  ]);
  for await (const story of storiesOfGroups(session, files, groupBy)) {
    const render = () =>
      session.settings.languages.map((reader) => `${renderStory(story, reader)}\n`).join('\n');
    await session.print(storySchema.parse(story), render);
    hintAtTranslator(session, story);
  }
}

export function register(program: Command): void {
  const command = program
    .command('summarize')
    .description('summarize given articles as one story, or one for each group; nothing is stored')
    .argument(
      '<file...>',
      'JSON Lines, CSV, feeds, or plain text with an article a file; - is standard input',
    )
    .option('--group-by <field>', 'a story for each value of this field')
    .option('--lang <tag>', "the reader's language (default: en); articles in the others still count")
    .option('--words <n>', 'the most words in a summary (default: 100)');
  addArchiveFlags(addMethodFlags(command)).action(
    action(summarize, { settings: { ...METHOD_FLAGS, lang: 'languages', words: 'words' } }),
  );
}
