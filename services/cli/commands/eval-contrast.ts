import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  crossValidate,
  encodeSentences,
  type MatchersFor,
  matchersOf,
  readForFitting,
  remembering,
  removalCases,
  tryImportance,
  tryRemoval,
  tryTranslations,
} from '../../../libs/lab/claim-trials/index.ts';
import type { LabelledStory } from '../../../libs/lab/newsroom/index.ts';
import type { Encoder } from '../../../libs/models/encoder/index.ts';
import type { ClaimParameters } from '../../../libs/news/claims/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { loadParameters } from '../../monitor/index.ts';
import { readCases, readNewsroom, readReferences, readStoryGroups, readVersions } from '../labelled.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

interface Options {
  labels?: string;
  lines?: string[];
  translations?: true;
  remove?: string;
  references?: string;
}

/** One line of results. A figure is null where there was nothing to count. */
type Row = Record<string, string | number | null>;

export async function evalContrast(session: Session, files: string[], options: Options) {
  const [type, rows] = await check(session, files, options);
  if (session.json) for (const row of rows) await session.print({ type, ...row }, () => '');
  const cell = ([name, value]: [string, Row[string]]) =>
    typeof value === 'number' && /precision|recall|share|rouge/.test(name)
      ? value.toFixed(3)
      : String(value ?? '');
  await session.printText(
    table([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.entries(row).map(cell))]),
  );
}

async function check(session: Session, given: string[], options: Options): Promise<[string, Row[]]> {
  const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const files = given.map((path) => (isFolder(path) ? join(path, 'articles.jsonl') : path));
  const matchersFor = fittedMatchers(session);
  if (options.translations) {
    return [
      'translations',
      await tryTranslations((await readStoryGroups(session, files)).values(), matchersFor),
    ];
  }
  if (options.remove) {
    const cases = removalCases(await readVersions(session, files, options.remove));
    if (cases.length === 0) throw new Failure(`no ${options.remove} has two versions with as many sentences`);
    return ['removal', await tryRemoval(cases, matchersFor)];
  }
  if (options.references) {
    const references = await readReferences(session, options.references);
    return [
      'importance',
      await tryImportance(await readStoryGroups(session, files), references, matchersFor),
    ];
  }
  const cases = await readCases(
    session,
    files,
    options.labels ?? join(dirname(files[0] ?? ''), 'labels.jsonl'),
  );
  const stories: LabelledStory[] = [];
  for (const folder of options.lines ?? []) stories.push(...(await readNewsroom(session, folder)));
  // Strays and filler are judged by the parameters in use, which must be the encoder's.
  const encoder = remembering(
    await (stories.length > 0 ? session.openFittedEncoder() : session.openEncoder()),
  );
  const surroundings = { parameters: loadParameters(session.settings), encoder, pause: session.pause };
  const { groups, vectorOf } = await readForFitting(stories, cases, surroundings);
  return ['labels', crossValidate(cases, vectorOf, groups)];
}

/** The encoder is opened at the first use, after the files have been found to be in order. */
function fittedMatchers(session: Session): MatchersFor {
  let opened: { encoder: Encoder; claims: ClaimParameters } | undefined;
  return async (articles) => {
    opened ??= {
      encoder: await session.openFittedEncoder(),
      claims: loadParameters(session.settings).claims,
    };
    return matchersOf(opened.claims, await encodeSentences(opened.encoder, articles, session.pause));
  };
}
