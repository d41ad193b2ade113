import { accessSync, constants, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fitParameters } from '../../../libs/lab/calibration/index.ts';
import type { LabelledStory } from '../../../libs/lab/newsroom/index.ts';
import { formatParameters } from '../../../libs/news/parameters/index.ts';
import type { LabelledArticle } from '../../../libs/news/stories/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { Failure, messageOf, UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { loadParameters } from '../../monitor/index.ts';
import { readCases, readLabelled, readNewsroom, readSubjects } from '../labelled.ts';
import type { Session } from '../session.ts';

interface CalibrateOptions {
  label: string;
  out: string;
  claims?: string;
  lines?: string[];
  titles?: string;
  subjects?: string;
  force?: boolean;
}

export async function calibrate(session: Session, files: string[], options: CalibrateOptions) {
  const { label, out, claims: folder, lines: folders = [], force = false } = options;
  if (files.length === 0 && !folder && folders.length === 0 && !options.subjects)
    throw new UsageError('name a file of articles, or give --lines, --claims or --subjects');
  if (options.titles && folders.length === 0) throw new UsageError('--titles adds to --lines: give that too');
  // Found out now, and not after minutes of work.
  if (!force) refuseToReplace(out);
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  const streams: LabelledArticle[][] = [];
  for (const file of files) streams.push(await readLabelled(session, file, label));
  const articles = streams.flat().length;
  if (files.length > 0 && articles === 0) throw new Failure('there are no articles to calibrate on');
  const cases = folder
    ? await readCases(session, [join(folder, 'articles.jsonl')], join(folder, 'labels.jsonl'))
    : [];
  const lines: LabelledStory[] = [];
  for (const one of folders) lines.push(...(await readNewsroom(session, one)));
  const titles = options.titles ? await readNewsroom(session, options.titles) : [];
  const subjects = options.subjects ? await readSubjects(session, options.subjects) : undefined;

  const { settings, telemetry, pause } = session;
  const encoder = await session.openEncoder();
  const openBuiltIn = () =>
    session.openEncoder({
      ...settings,
      parameters: undefined,
      encoder: { threads: settings.encoder.threads },
    });
  const surroundings = { encoder, openBuiltIn, log: telemetry.log, pause };
  const { parameters, labelled } = await fitParameters(
    loadParameters(settings),
    { streams, label, cases, lines, titles, subjects },
    surroundings,
  );
  writing(out, () => save(out, formatParameters(parameters), force));

  const inputs = [
    articles > 0 && `${counted(articles, 'article')}, ${labelled.toLocaleString('en')} labelled`,
    cases.length > 0 && `${counted(cases.length, 'pair')} of articles with labelled lines`,
    lines.length > 0 && `${counted(lines.length, 'group')} of articles with labelled lines`,
    subjects && `${counted(subjects.labels.size, 'article')} with labelled subjects`,
  ].filter(Boolean);
  await session.print(
    { file: out, encoder: encoder.name, articles, labelled, cases: cases.length, stories: lines.length },
    () =>
      forTerminal(
        `Fitted for ${encoder.name} on ${inputs.join(', and ')}. To use the result, set \`parameters: ${out}\`.`,
      ),
  );
}

function refuseToReplace(file: string): void {
  if (existsSync(file)) throw new UsageError(`${file} exists. Name another file with --out, or add --force`);
}

/** A full disk or a kill leaves what was there. So does a file that appeared during the work, unless `force` is set. */
function save(file: string, text: string, force: boolean): void {
  const draft = `${file}.${process.pid}.partial`;
  try {
    writeFileSync(draft, text, { flush: true });
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  if (!force && existsSync(file)) throw new Error(`it has appeared meanwhile. The result is in ${draft}`);
  renameSync(draft, file);
}

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new Failure(`cannot write ${file}: ${messageOf(error)}`, { cause: error });
  }
}
