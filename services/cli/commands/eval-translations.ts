import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { sampleOf, tryCheck } from '../../../libs/lab/translation-trials/index.ts';
import { attemptAll, openTranslator } from '../../../libs/models/translators/index.ts';
import { leastCosineOf } from '../../../libs/news/translations/index.ts';
import { Failure, messageOf, UsageError } from '../../../libs/platform/errors/index.ts';
import { readVersions } from '../labelled.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

interface Options {
  document: string;
  limit: number;
  machine?: true;
  out?: string;
}

type Cases = ReturnType<typeof sampleOf>;

const ENCODED_AT_A_TIME = 128;

/** Measures the check of translations on documents whose versions are aligned by sentence. */
export async function evalTranslations(
  session: Session,
  files: string[],
  { document, limit, machine, out }: Options,
) {
  const sample = sampleOf(await readVersions(session, files, document), session.reader, limit);
  if (sample.length === 0)
    throw new Failure(
      `no ${document} has a version in ${session.reader} and another with as many sentences, four or more`,
    );
  const cases = machine ? await byMachine(session, sample) : sample;
  const encoder = await session.openEncoder();
  async function encode(texts: string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    while (vectors.length < texts.length) {
      await session.pause('encoding sentences', vectors.length / texts.length);
      vectors.push(
        ...(await encoder.encode(texts.slice(vectors.length, vectors.length + ENCODED_AT_A_TIME))),
      );
    }
    return vectors;
  }
  const { leastCosine, rows } = await tryCheck(
    cases,
    encode,
    machine ? (leastCosineOf(encoder.name) ?? -1) : undefined,
  );

  if (session.json) for (const row of rows) await session.print({ type: 'refused', ...row }, () => '');
  const cells = rows.map(({ lang, sentences, ...shares }) => [
    lang,
    String(sentences),
    ...Object.values(shares).map((share) => share?.toFixed(3) ?? ''),
  ]);
  await session.printText(`The share that is refused:\n${table([Object.keys(rows[0] ?? {}), ...cells])}`);
  await session.print(
    { type: 'threshold', encoder: encoder.name, leastCosine },
    () => `The least cosine for ${encoder.name}: ${leastCosine}`,
  );
  if (out) record(out, encoder.name, leastCosine);
}

/** The cases that the translator takes, with its translations in place of the right ones. */
async function byMachine(session: Session, cases: Cases): Promise<Cases> {
  const { settings, telemetry, signal } = session;
  const translator = openTranslator(settings.translator, {
    check: async () => undefined,
    log: telemetry.log,
    mayDownload: false,
  });
  if (!translator)
    throw new UsageError('--machine needs a model, which `crosswire models fetch` gets, or a server');
  const passages = cases.map(({ text, from, to }) => ({ text, from, to }));
  const { translations } = await attemptAll(session.own(translator), passages, signal);
  signal.throwIfAborted();
  const translated = cases.flatMap((one, at) =>
    translations[at] ? { ...one, translation: translations[at] } : [],
  );
  if (translated.length === 0) throw new Failure('the translator took none of the sentences');
  return translated;
}

/** The thresholds of other encoders stay in the file. */
function record(path: string, encoder: string, leastCosine: number): void {
  try {
    const earlier = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
    writeFileSync(path, `${JSON.stringify({ ...earlier, [encoder]: { leastCosine } }, null, 2)}\n`);
  } catch (error) {
    throw new Failure(`cannot add the threshold to ${path}: ${messageOf(error)}`);
  }
}
