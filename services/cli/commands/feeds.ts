import type { Command } from 'commander';
import { action } from '../action.ts';
import type { EntryFlags } from '../feeds/flags.ts';

function withEntryFlags(command: Command): Command {
  return command
    .option('--publisher <name>', 'who owns the outlet; its feeds count as one publisher')
    .option('--country <code>', "the outlet's country, such as QA")
    .option('--lang <tag>', 'the language to expect')
    .option('--tags <tag,...>', 'labels that its articles carry')
    .option('--every <time>', 'the time between polls, such as 5m (default: it adapts)');
}

export function register(program: Command): void {
  const feeds = program
    .command('feeds')
    .description("the feed list and each feed's health; changes reach a running monitor");
  const edit = () => import('../feeds/edit.ts');
  const show = () => import('../feeds/show.ts');

  withEntryFlags(feeds.command('add'))
    .description('follow feeds, or change their settings')
    .argument('<address...>', 'a feed, a site that has one, or a file')
    .option('--name <name>', "the outlet's name (default: the feed's title)")
    .option('--encoding <name>', 'of a feed that declares none or a wrong one, such as windows-1251')
    .option('--no-check', 'add it without fetching it first')
    .action(
      action(async (session, addresses: string[], flags: EntryFlags & { check: boolean }) =>
        (await edit()).add(session, addresses, flags),
      ),
    );
  feeds
    .command('remove')
    .description('stop following feeds; their articles stay')
    .argument('<feed...>', 'an address or a name')
    .action(action(async (session, wanted: string[]) => (await edit()).remove(session, wanted)));
  feeds
    .command('list')
    .description("show each feed's last success, last new item, rate and error")
    .option('--failing', 'only feeds whose last poll failed')
    .action(action(async (session, flags: { failing?: true }) => (await show()).list(session, flags)));
  withEntryFlags(feeds.command('import'))
    .description('follow every feed of OPML files or lists of addresses')
    .argument('[list...]', 'a file or a web address')
    .option('--encoding <name>', 'of lists that are not in UTF-8, such as windows-1252')
    .option('--bundled', 'also the bundled outlets')
    .action(
      action(async (session, lists: string[], flags: EntryFlags & { bundled?: true }) =>
        (await edit()).importLists(session, lists, flags),
      ),
    );
  feeds
    .command('export')
    .description('print the feed list as OPML')
    .option('--with-secrets', 'include the passwords and keys in addresses')
    .action(
      action(async (session, flags: { withSecrets?: true }) => (await show()).exportList(session, flags)),
    );
  feeds
    .command('inspect')
    .description('show what ingest reads from one feed or news page; nothing is stored')
    .argument('<address>', 'a file or a web address')
    .option('--base <url>', 'the address that relative links are resolved against')
    .option('--encoding <name>', 'of a document that declares none or a wrong one, such as windows-1251')
    .action(
      action(async (session, address: string, flags: { base?: string; encoding?: string }) =>
        (await import('../feeds/inspect.ts')).inspect(session, address, flags),
      ),
    );
}
