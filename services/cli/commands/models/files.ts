import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { modelsFolder } from '../../../../libs/models/downloads/index.ts';
import {
  cacheFolder,
  fetchModel,
  holdsModel,
  MODELS,
  type Model,
} from '../../../../libs/models/encoder/index.ts';
import {
  describePair,
  fetchPair,
  KNOWN_PAIRS,
  loadCatalogue,
  pairFolder,
  pairsBetween,
  pairsOnDisk,
  removePair,
  savedCatalogue,
} from '../../../../libs/models/translators/index.ts';
import { Failure, messageOf, UsageError } from '../../../../libs/platform/errors/index.ts';
import { formatBytes } from '../../../../libs/platform/settings/index.ts';
import { dim, progressBar } from '../../render/style.ts';
import { table } from '../../render/table.ts';
import type { Session } from '../../session.ts';
import { modelsNamed } from './names.ts';

interface Row {
  name: string;
  kind: 'encoder' | 'translator';
  present: boolean;
  /** On disk. Null where that is not known before the download. */
  bytes: number | null;
  folder: string;
}

function encoderRow(model: Model): Row {
  const folder = cacheFolder(model);
  const bytes = Object.values(model.files).reduce((sum, { size }) => sum + size, 0);
  return { name: model.name, kind: 'encoder', present: holdsModel(model, folder), bytes, folder };
}

function pairRow(name: string, onDisk = pairsOnDisk()): Row {
  const bytes = onDisk.find(({ pair }) => pair === name)?.bytes ?? null;
  return { name, kind: 'translator', present: bytes !== null, bytes, folder: pairFolder(name) };
}

/** It contacts nobody: the pairs are those on disk, and those of the catalogue as it was last seen. */
export async function list(session: Session): Promise<void> {
  const onDisk = pairsOnDisk();
  const toReaders = session.settings.languages.flatMap((reader) => pairsBetween('en', reader)[0]?.[0] ?? []);
  const offered = savedCatalogue()?.keys() ?? [...KNOWN_PAIRS, ...toReaders];
  const pairs = [...new Set([...onDisk.map(({ pair }) => pair), ...offered])].sort();
  const rows = [...MODELS.map(encoderRow), ...pairs.map((pair) => pairRow(pair, onDisk))];
  if (session.json) for (const row of rows) await session.print(row, () => '');
  const cells = rows.map(({ name, kind, present, bytes }) => [
    name,
    kind === 'encoder' ? 'encoder' : describePair(name),
    present ? 'here' : '-',
    bytes === null ? '' : formatBytes(bytes),
  ]);
  await session.printText(
    `${table([['name', 'for', 'state', 'size'], ...cells])}\n${dim(`They are kept in ${modelsFolder()}`)}`,
  );
}

function showing(session: Session, name: string) {
  return (count: number, total?: number) =>
    session.progress(
      `${total ? `${progressBar(count / total)} ` : ''}${name}: ${formatBytes(count)}${total ? ` of ${formatBytes(total)}` : ''}`,
    );
}

/** Downloads what is missing or damaged of each, and goes on after one that cannot be had. Gives those that are here. */
export async function* fetchPairs(session: Session, wanted: string[][] | 'all'): AsyncGenerator<string> {
  if (wanted.length === 0) return;
  const { signal, settings } = session;
  if (!settings.translator) throw new UsageError('the setting translator is off, so none is downloaded');
  const { mirror } = settings.translator;
  const catalogue = await loadCatalogue(mirror, { signal, fresh: true });
  const all = [...catalogue.keys()].filter((pair) => pair.endsWith('-en')).map((pair) => [pair]);
  const choices = wanted === 'all' ? [...all, ...modelsNamed(['en'], settings.languages).pairs] : wanted;
  for (const pair of new Set(
    choices.map((names) => names.find((name) => catalogue.has(name)) ?? names.at(-1) ?? ''),
  )) {
    const entry = catalogue.get(pair);
    try {
      if (!entry) throw new Failure(`Mozilla has no model from ${describePair(pair)}`);
      await fetchPair(mirror, pair, entry, { signal, onBytes: showing(session, pair) });
    } catch (error) {
      if (!(error instanceof Failure) || signal.aborted) throw error;
      session.problem(`${pair}: ${error.message}`);
      continue;
    }
    yield pair;
  }
}

export async function fetch(session: Session, names: string[], { all }: { all?: true }): Promise<void> {
  const { encoders, pairs } = modelsNamed(names, session.settings.languages);
  const report = (row: Row) => session.print(row, () => `${row.name} is in ${row.folder}`);
  if (names.length === 0) {
    // Opening it compiles it too, so that the next start is a warm one.
    const { name } = await session.openEncoder();
    await session.printText(`the encoder ${name} is ready`);
  } else if (!all && encoders.length + pairs.length === 0)
    session.telemetry.log.info("a reader's own language needs no model");
  for (const model of encoders) {
    const show = showing(session, model.name);
    await fetchModel(
      { signal: session.signal, onProgress: ({ received, total }) => show(received, total) },
      model,
    );
    await report(encoderRow(model));
  }
  for await (const pair of fetchPairs(session, all ? 'all' : pairs)) await report(pairRow(pair));
}

export async function remove(session: Session, names: string[], { all }: { all?: true }): Promise<void> {
  if (names.length === 0 && !all) throw new UsageError('name the models to remove, or give --all');
  // Other languages need the model from English to a reader's.
  const { encoders, pairs } = modelsNamed(names, ['en']);
  let removed = 0;
  const report = (name: string) => {
    removed++;
    return session.print({ name, removed: true }, () => `removed ${name}`);
  };
  try {
    for (const model of encoders.filter((each) => existsSync(cacheFolder(each)))) {
      await rm(cacheFolder(model), { recursive: true });
      await report(model.name);
    }
    const every = all ? [...pairsOnDisk().map(({ pair }) => pair), ...(savedCatalogue()?.keys() ?? [])] : [];
    for (const pair of [...pairs.flat(), ...every]) if (await removePair(pair)) await report(pair);
  } catch (error) {
    throw new Failure(`cannot remove a model: ${messageOf(error)}`, { cause: error });
  }
  if (removed === 0) session.telemetry.log.info('no such model is on this machine');
}
