import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { action } from '../action.ts';
import { addArchiveFlags } from '../archives.ts';
import type { Row } from '../contrast-eval/checks.ts';
import type { Session } from '../session.ts';

interface Options {
  labels?: string;
  translations?: true;
  remove?: string;
  references?: string;
}

async function check(session: Session, given: string[], options: Options): Promise<[string, Row[]]> {
  const checks = await import('../contrast-eval/checks.ts');
  const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const files = given.map((path) => (isFolder(path) ? join(path, 'articles.jsonl') : path));
  const {
    translations,
    remove,
    references,
    labels = join(dirname(files[0] ?? ''), 'labels.jsonl'),
  } = options;
  if (translations) return ['translations', await checks.checkTranslations(session, files)];
  if (remove) return ['removal', await checks.checkRemoval(session, files, remove)];
  if (references) return ['importance', await checks.checkImportance(session, files, references)];
  return ['labels', await checks.checkLabels(session, files, labels)];
}

async function evaluate(session: Session, files: string[], options: Options) {
  const [type, rows] = await check(session, files, options);
  if (session.json) for (const row of rows) await session.print({ type, ...row }, () => '');
  const { table } = await import('../render/table.ts');
  const cell = ([name, value]: [string, Row[string]]) =>
    typeof value === 'number' && /precision|recall|share|rouge/.test(name)
      ? value.toFixed(3)
      : String(value ?? '');
  await session.printText(
    table([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.entries(row).map(cell))]),
  );
}

export function register(evaluations: Command): void {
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
  const command = evaluations
    .command('contrast')
    .description('score the comparison of languages, beside plain cosine')
    .argument('<file...>', 'articles, each with a `story`; or a folder that holds articles.jsonl');
  for (const option of options) {
    command.addOption(option.conflicts(options.flatMap((other) => (other === option ? [] : other.name()))));
  }
  addArchiveFlags(command).action(action(evaluate));
}
