import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { PASSES, USUAL } from '../bench/settings.ts';
import { SERVICES } from '../monitor/services.ts';
import { action } from './action.ts';
import { addDeskCommands } from './desk-commands.ts';
import {
  addArchiveFlags,
  addFeedFlags,
  addGroupFlags,
  addMethodFlags,
  addSharedFlags,
  collect,
  parsePasses,
  parseServices,
  positive,
} from './flags.ts';

function version(): string {
  return JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')).version;
}

/** Every command and flag, in the order of the help. What each does is in commands/, and is loaded when it runs. */
export function createProgram(): Command {
  const program = new Command('crosswire')
    .description(
      'Follows news feeds in many languages, groups their articles into stories and summarizes each.',
    )
    .version(version())
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addSharedFlags(program);
  addMonitorCommands(program);
  addDeskCommands(program);
  addFeedCommands(program);
  addModelCommands(program);
  addOtherCommands(program);
  addLabCommands(program);
  return program;
}

function addMonitorCommands(program: Command): void {
  const run = program
    .command('run')
    .description('the monitor, and its page; this is what runs when no command is named')
    .option('--feeds <file|url>', 'a feed, a site, a list of addresses or OPML; may be repeated', collect)
    .option('--once', 'poll each feed once, finish the work and exit')
    .addOption(
      new Option('--demo', 'follow the bundled fictional feeds, and contact no outlet').conflicts('feeds'),
    )
    .option('--only <stages>', `run only these of: ${SERVICES.join(', ')}`, parseServices);
  addMethodFlags(run).action(
    action(async () => (await import('./commands/run.ts')).run, { isService: true, isSupervised: true }),
  );

  program
    .command('link')
    .description('print the link that signs a browser in to the page')
    .option('--read', 'one that only reads')
    .action(action(async () => (await import('./commands/token.ts')).link));
  program
    .command('token')
    .description('print the token of the API, which a change always needs')
    .option('--read', 'the one that only reads')
    .option('--renew', 'replace it first, which ends the old links and every session')
    .action(action(async () => (await import('./commands/token.ts')).token));

  addMethodFlags(addArchiveFlags(program.command('replay')))
    .description('run archived articles through every stage; contacts no outlet and no alert destination')
    .argument('<files...>', 'JSON Lines, JSON, CSV, .xlsx or feed files, gzipped or not; - is standard input')
    .action(action(async () => (await import('./commands/replay.ts')).replay, { isSupervised: true }));

  addArchiveFlags(program.command('publish'))
    .description('write articles to the articles topic, for a monitor to take up')
    .argument('<files...>', 'JSON Lines, JSON, CSV, .xlsx or feed files, gzipped or not; - is standard input')
    .action(action(async () => (await import('./commands/publish.ts')).publish));

  program
    .command('tail')
    .description("print a topic's events; works beside a running monitor")
    .argument('<topic>', 'summaries, alerts, dead-letters, or any other topic')
    .option('--from-start', 'begin with the oldest event that is kept, not with the next')
    .option('--no-follow', 'print what is there, and exit')
    .option('--query <query>', 'of summaries: only the revisions that match, and the merges of their stories')
    .action(action(async () => (await import('./commands/tail.ts')).tail));

  program
    .command('stories')
    .description('the latest state of every story, the largest first, each with all its articles')
    .argument('[id]', 'one story, with its languages compared')
    .option('--limit <n>', 'only this many', positive)
    .action(action(async () => (await import('./commands/stories.ts')).stories));

  program
    .command('briefing')
    .description(
      'the stories that mattered in a span of time, for each watch and among the other news, as Markdown',
    )
    .option('--since <time>', 'a date, a time, or how long ago, such as 12h (default: a day before the end)')
    .option('--until <time>', "likewise; a day counts whole (default: the store's latest article)")
    .option('--watch <name>', 'only this watch; may be repeated', collect)
    .option('--stories <n>', 'the most stories of the other news, or of a lone watch (default: 10)', positive)
    .option('--time-zone <zone>', "of the times that it reads and prints (default: the machine's)")
    .option('--send <destination>', 'send it there now, and do not print it; may be repeated', collect)
    .action(action(async () => (await import('./commands/briefing.ts')).briefing));

  program
    .command('forget')
    .description('remove stories for good; with nothing named, list the imports that the store has')
    .argument('[ids...]', 'stories, each with those that were merged into it')
    .option(
      '--import <file>',
      'the stories that replay made of this file; may be given more than once',
      collect,
    )
    .option('--since <date>', 'the stories that have no article before this')
    .option('--until <date>', 'the stories that have no article after this; a day counts whole')
    .option('--dry-run', 'only say how many it would remove')
    .action(action(async () => (await import('./commands/forget/forget.ts')).forget));
}

function addFeedCommands(program: Command): void {
  const feeds = program
    .command('feeds')
    .description("the feed list and each feed's health; changes reach a running monitor");

  addFeedFlags(feeds.command('add'))
    .description('follow feeds, or change their settings')
    .argument('<address...>', 'a feed, a site that has one, or a file')
    .option('--name <name>', "the outlet's name (default: the feed's title)")
    .option('--encoding <name>', 'of a feed that declares none or a wrong one, such as windows-1251')
    .option('--no-check', 'add it without fetching it first')
    .action(action(async () => (await import('./commands/feeds/edit.ts')).add));
  feeds
    .command('remove')
    .description('stop following feeds; their articles stay')
    .argument('<feed...>', 'an address or a name')
    .action(action(async () => (await import('./commands/feeds/edit.ts')).remove));
  feeds
    .command('list')
    .description("show each feed's last success, last new item, rate and error")
    .option('--failing', 'only feeds whose last poll failed')
    .action(action(async () => (await import('./commands/feeds/show.ts')).list));
  addFeedFlags(feeds.command('import'))
    .description('follow every feed of OPML files or lists of addresses')
    .argument('[list...]', 'a file or a web address')
    .option('--encoding <name>', 'of lists that are not in UTF-8, such as windows-1252')
    .option('--bundled', 'also the bundled outlets')
    .action(action(async () => (await import('./commands/feeds/edit.ts')).importLists));
  feeds
    .command('export')
    .description('print the feed list as OPML')
    .option('--with-secrets', 'include the passwords and keys in addresses')
    .action(action(async () => (await import('./commands/feeds/show.ts')).exportList));
  feeds
    .command('inspect')
    .description('show what ingest reads from one feed or news page; nothing is stored')
    .argument('<address>', 'a file or a web address')
    .option('--base <url>', 'the address that relative links are resolved against')
    .option('--time-zone <zone>', 'of dates that name none, such as Asia/Tokyo (default: UTC)')
    .option('--encoding <name>', 'of a document that declares none or a wrong one, such as windows-1251')
    .action(action(async () => (await import('./commands/feeds/inspect.ts')).inspect));
}

function addModelCommands(program: Command): void {
  const models = program
    .command('models')
    .description("the encoder's and the translators' files, in the cache folder");
  const names = 'a language such as es, a pair such as es-en, or a name from the list';
  models
    .command('list', { isDefault: true })
    .description('each model, and whether it is on this machine; needs no network')
    .action(action(async () => (await import('./commands/models/files.ts')).list));
  models
    .command('fetch')
    .description(
      'download models, or mend them, for a command that downloads none or a machine with no internet',
    )
    .argument('[models...]', `${names} (default: the encoder)`)
    .option('--all', "also every translator into the readers' languages")
    .action(action(async () => (await import('./commands/models/files.ts')).fetch));
  models
    .command('remove')
    .description('delete models; a monitor downloads again what it needs')
    .argument('[models...]', names)
    .option('--all', 'every translator')
    .action(action(async () => (await import('./commands/models/files.ts')).remove));
  models
    .command('check')
    .description('translate a sentence of each language and check the result; downloads what that needs')
    .argument('[languages...]', 'such as de or ja (default: es, ar and zh)')
    .action(action(async () => (await import('./commands/models/check.ts')).check));
}

function addOtherCommands(program: Command): void {
  program
    .command('alerts')
    .description('try the alert destinations; "tail alerts" prints what has fired')
    .command('test')
    .description('send a sample alert')
    .argument('[destinations...]', 'their names (default: all)')
    .action(action(async () => (await import('./commands/alerts.ts')).test));

  const deadLetters = program
    .command('dead-letters')
    .alias('dead')
    .description('what could not be handled, and was set aside');
  deadLetters
    .command('list', { isDefault: true })
    .description('each with its id and cause, unless it has been sent again')
    .action(action(async () => (await import('./commands/dead-letters.ts')).list));
  deadLetters
    .command('resend')
    .description('have them tried again, once the cause is mended')
    .argument('[ids...]', 'as the list gives them')
    .option('--all', 'every one that can be sent again')
    .action(action(async () => (await import('./commands/dead-letters.ts')).resend));

  const summarize = addGroupFlags(program.command('summarize'))
    .description('summarize given articles as one story, or one for each group; nothing is stored')
    .option('--words <n>', 'the most words in a summary (default: 100)');
  addArchiveFlags(addMethodFlags(summarize)).action(
    action(async () => (await import('./commands/summarize.ts')).summarize, {
      settings: { lang: 'languages', words: 'words' },
    }),
  );

  const by = new Option('--by <sides>', 'what to compare').choices(['language', 'source', 'country']);
  const compare = addGroupFlags(program.command('compare'))
    .description(
      'show what the languages of given articles share, and what only one reports; nothing is stored',
    )
    .option('--words <n>', 'the most words in the comparison (default: 250)')
    .option('--all', 'list every claim, with all its evidence')
    .addOption(by.default('language'))
    .option('--missing', "show only what is missing from the reader's languages")
    .option('--translate', "match translations into the reader's language, made by the `translator`");
  addArchiveFlags(compare).action(
    action(async () => (await import('./commands/compare.ts')).compare, {
      settings: { lang: 'languages', words: 'comparisonWords' },
    }),
  );

  program
    .command('topics')
    .description('print the topics and ACLs that a locked-down Kafka cluster must provide; needs no broker')
    .option('--create', 'instead, create the missing topics on --brokers, and check those that are there')
    .action(action(async () => (await import('./commands/topics.ts')).showTopics));

  program
    .command('backup')
    .description('copy the store to one file, as of one moment; works beside a running monitor')
    .argument('<file>', 'the file to write, which must not exist')
    .action(action(async () => (await import('./commands/backup.ts')).backup));
  program
    .command('restore')
    .description('check a backup, and make it the store of a data folder that has none')
    .argument('<file>', 'a file that backup wrote')
    .action(action(async () => (await import('./commands/backup.ts')).restore));
}

function addLabCommands(program: Command): void {
  const calibrate = program
    .command('calibrate')
    .description('fit the parameters to your articles and your encoder, and write them to a file')
    .argument(
      '[file...]',
      'articles in the order that they came, labelled or not; each file is a stream of its own',
    )
    .option('--label <field>', 'the field that names the true story, where it is known', 'story')
    .option('--claims <folder>', 'fit the matcher of claims, on the articles.jsonl and labels.jsonl here')
    .option(
      '--lines <folder>',
      'fit on the stories here, which are labelled line by line; may be repeated',
      another,
    )
    .option(
      '--titles <folder>',
      'more such stories, for the judge of titles alone; the encoder may be tuned on them',
    )
    .option(
      '--subjects <folder>',
      'fit topics, routine and countries, on the articles.jsonl and labels.jsonl here',
    )
    .option('--out <file>', 'where to write the parameters', 'parameters.json')
    .option('--force', 'replace that file if it exists');
  addArchiveFlags(calibrate).action(action(async () => (await import('./commands/calibrate.ts')).calibrate));

  program
    .command('align')
    .description("turn one language's word vectors into the space of another's")
    .argument('<source>', 'the .vec file to turn')
    .argument('<target>', 'the .vec file whose space both will share')
    .option(
      '--dictionary <file>',
      'a source word and its translation on each line; else Wasserstein Procrustes',
    )
    .option('--test <file>', 'word pairs to measure precision on (default: a fifth of the dictionary)')
    .option('--out <file>', 'where to write the aligned source vectors')
    .option('--vocabulary <n>', 'the most words to read from each file (default: 200000)')
    .action(action(async () => (await import('./commands/align.ts')).align));

  addArchiveFlags(program.command('bench'))
    .description('measure speed, delay, memory and store size on archived articles, in stores of its own')
    .argument('[files...]', 'articles, as for replay; some passes read a list of saved documents, or nothing')
    .option('--limit <n>', 'only the first so many articles', positive)
    .addOption(
      new Option('--passes <names>', `any of: ${PASSES.join(', ')}`)
        .argParser(parsePasses)
        .default(USUAL, USUAL.join(',')),
    )
    .option('--rate <n>', 'articles a second while the delay is measured', positive, 12)
    .option('--size <n>', 'how many days, stories, articles, feeds or bytes a pass makes up', positive)
    .option(
      '--peer <command>',
      'a program to compare with: it gets a file of the articles, and prints {"seconds": N}',
    )
    .action(action(async () => (await import('./commands/bench.ts')).bench));

  const evaluations = program.command('eval').description('score the methods against labelled data');
  const stories = evaluations
    .command('stories')
    .description('stream labelled articles through the clusterer, and score the stories; nothing is stored')
    .argument('<file...>', 'JSON Lines or CSV; each file is a stream of its own')
    .option('--label <field>', 'the field that names the true story; rows without it are not scored', 'story')
    .option('--parameters <file>', 'made by calibrate (default: the shipped ones)')
    .option('--no-baselines', 'score only the clusterer');
  addArchiveFlags(stories).action(
    action(async () => (await import('./commands/eval-stories.ts')).evalStories),
  );

  const subjects = evaluations
    .command('subjects')
    .description("group articles into stories, and score those stories' topics, countries and names")
    .argument('<file>', 'articles in the order that they came, or a folder that holds articles.jsonl')
    .option('--labels <file>', 'what some of them are about (default: labels.jsonl beside the articles)')
    .option('--parameters <file>', 'made by calibrate (default: the shipped ones)')
    .option('--no-table', 'do without the table of known names')
    .option('--by-words', 'tell subjects by words alone, as with an encoder that they are not fitted for');
  addArchiveFlags(subjects).action(
    action(async () => (await import('./commands/eval-subjects.ts')).evalSubjects),
  );

  const summaries = evaluations
    .command('summaries')
    .description('score summary methods with ROUGE against reference summaries')
    .argument('[files...]', 'articles, each with a `story`')
    .requiredOption('--references <file>', 'reference summaries, each with `story`, `lang` and `text`')
    .option('--systems <file>', "other systems' summaries to score: the same, and `system`")
    .option('--methods <name,...>', 'several methods, such as lead,pagerank:wmd:b; or all')
    .option(
      '--setups <n+m,...>',
      "articles in the summary's language + in another; 5+5mt translates",
      'all+0',
    )
    .option('--lang <l,...>', 'the languages to summarize in (default: all that have references)')
    .option('--with <l,...>', "the other language: the first of these that is not the summary's", 'en,fr')
    .option('--words <n>', 'the most words in a summary', '250')
    .option('--metric <1|2|l|su4>', 'the ROUGE recall to show and rank by; --json has all', '2');
  addArchiveFlags(addMethodFlags(summaries)).action(
    action(async () => (await import('./commands/eval-summaries.ts')).evalSummaries),
  );

  evaluations
    .command('newsroom')
    .description('score titles, summaries, claims and figures on stories that are labelled line by line')
    .argument('<folder>', 'it holds articles.jsonl and labels.jsonl')
    .option('--mistakes', 'list each wrong or missing verdict')
    .option('--parameters <file>', 'made by calibrate (default: the shipped ones)')
    .action(action(async () => (await import('./commands/eval-newsroom.ts')).evalNewsroom));

  const translations = evaluations
    .command('translations')
    .description('fit the threshold below which a translation is not shown, and count what the check refuses')
    .argument(
      '<file...>',
      "articles, each with its `sentences`, aligned with a version in the reader's language",
    )
    .option('--document <field>', 'the field that the versions of one document share', 'doc_id')
    .option('--limit <n>', 'about how many sentences to draw', positive, 1500)
    .addOption(
      new Option(
        '--machine',
        "check the `translator`'s own translations, at the shipped threshold",
      ).conflicts('out'),
    )
    .option('--out <file>', 'add the threshold to this file, as parameters/translation.json has them');
  addArchiveFlags(translations).action(
    action(async () => (await import('./commands/eval-translations.ts')).evalTranslations),
  );

  const options = [
    new Option(
      '--labels <file>',
      'cross-validate on these labelled lines (default: labels.jsonl beside the articles)',
    ),
    new Option(
      '--translations',
      "count `only` claims, which are all wrong: each story's languages say the same",
    ),
    new Option(
      '--remove <field>',
      'remove `sentences` from one version of each document, named by this field, and find them',
    ),
    new Option(
      '--references <file>',
      'ROUGE of five English and five French articles compared, against these summaries',
    ),
  ];
  const contrast = evaluations
    .command('contrast')
    .description('score the comparison of languages, beside plain cosine')
    .argument('<file...>', 'articles, each with a `story`; or a folder that holds articles.jsonl');
  for (const option of options) {
    contrast.addOption(option.conflicts(options.flatMap((other) => (other === option ? [] : other.name()))));
  }
  contrast.addOption(
    new Option(
      '--lines <folder>',
      'fit each fold on these labelled stories too, as calibrate does; may be repeated',
    )
      .argParser(another)
      .conflicts(['translations', 'remove', 'references']),
  );
  addArchiveFlags(contrast).action(
    action(async () => (await import('./commands/eval-contrast.ts')).evalContrast),
  );
}

/** Gathers the values of a flag that may be repeated. */
function another(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
