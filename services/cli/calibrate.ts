import { accessSync, constants, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fitStories, labelByModel, type Study } from '../../libs/lab/calibration/index.ts';
import type { Encoder } from '../../libs/models/encoder/index.ts';
import { leadOf } from '../../libs/news/articles/index.ts';
import { fitClaims } from '../../libs/news/claims/index.ts';
import {
  formatParameters,
  type Parameters,
  requireEncoder,
  shippedParameters,
} from '../../libs/news/parameters/index.ts';
import { type LabelledArticle, modelOf } from '../../libs/news/stories/index.ts';
import { Failure, messageOf, UsageError } from '../../libs/platform/errors/index.ts';
import { forTerminal } from '../../libs/platform/telemetry/index.ts';
import { loadParameters } from '../monitor/index.ts';
import { encodeFor, readCases } from './contrast-eval/inputs.ts';
import { pausing } from './pausing.ts';
import { counted } from './render/style.ts';
import type { Session } from './session.ts';
import { readSpecimens, withVectors } from './specimens.ts';

export interface CalibrateOptions {
  label: string;
  out: string;
  claims?: string;
  force?: boolean;
}

export async function calibrate(session: Session, files: string[], options: CalibrateOptions) {
  const { label, out, claims: folder, force = false } = options;
  if (files.length === 0 && !folder) throw new UsageError('name a file of articles, or give --claims');
  // Found out now, and not after minutes of work.
  if (!force) refuseToReplace(out);
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  const read: LabelledArticle[][] = [];
  for (const file of files) read.push(await readSpecimens(session, file, label));
  if (files.length > 0 && read.flat().length === 0)
    throw new Failure('there are no articles to calibrate on');
  const cases = folder
    ? await readCases(session, [join(folder, 'articles.jsonl')], join(folder, 'labels.jsonl'))
    : [];

  const encoder = await session.openEncoder();
  const parameters: Parameters = { ...loadParameters(session.settings), encoder: encoder.name };
  if (files.length === 0) requireEncoder(loadParameters(session.settings), encoder.name);
  const streams = await encodeAll(session, encoder, read);
  if (files.length > 0) parameters.stories = await storiesFrom(session, encoder, streams, label);
  if (folder) {
    const articles = cases.flatMap((one) => one.articles);
    parameters.claims = fitClaims(cases, await encodeFor(session, encoder, articles));
  } else if (encoder.name !== loadParameters(session.settings).encoder) {
    session.telemetry.log.warn(
      'the matcher of claims was fitted for another encoder: --claims fits it for this one',
    );
  }
  writing(out, () => save(out, formatParameters(parameters), force));

  const articles = streams.flat().length;
  const labelled = streams.flat().filter((specimen) => specimen.label !== undefined).length;
  const inputs = [
    articles > 0 && `${counted(articles, 'article')}, ${labelled.toLocaleString('en')} labelled`,
    cases.length > 0 && `${counted(cases.length, 'pair')} of articles with labelled lines`,
  ].filter(Boolean);
  await session.print({ file: out, encoder: encoder.name, articles, labelled, cases: cases.length }, () =>
    forTerminal(
      `Fitted for ${encoder.name} on ${inputs.join(', and ')}. To use the result, set \`parameters: ${out}\`.`,
    ),
  );
}

async function storiesFrom(session: Session, encoder: Encoder, streams: LabelledArticle[][], label: string) {
  if (!streams.flat().some((specimen) => specimen.label !== undefined)) {
    session.telemetry.log.info(
      `no article has a "${label}", so the built-in model's confident joins stand in`,
    );
    await borrowLabels(session, encoder, streams);
  }
  const studies: Study[][] = [];
  for (const stream of streams) studies.push(await withHeadlines(session, encoder, stream));
  return fitStories(studies, encoder.name, pausing(session));
}

async function encodeAll(session: Session, encoder: Encoder, streams: readonly LabelledArticle[][]) {
  const encoded: LabelledArticle[][] = [];
  for (const stream of streams) encoded.push(await withVectors(session, encoder, stream));
  return encoded;
}

async function withHeadlines(
  session: Session,
  encoder: Encoder,
  stream: readonly LabelledArticle[],
): Promise<Study[]> {
  const longer = stream.filter(({ article }) => article.title && leadOf(article) !== article.title);
  const bare = longer.map(({ article }) => ({ article: { ...article, text: '' } }));
  const encoded = await withVectors(session, encoder, bare);
  const headlines = new Map(longer.map((specimen, i) => [specimen, encoded[i]?.vectors]));
  return stream.map((specimen) => ({ ...specimen, headline: headlines.get(specimen) }));
}

/** Labels the articles, in place, by what the built-in encoder and the shipped parameters make of them. */
async function borrowLabels(session: Session, encoder: Encoder, streams: readonly LabelledArticle[][]) {
  const shipped = shippedParameters();
  const taught =
    encoder.name === shipped.encoder ? streams : await encodeAll(session, await builtIn(session), streams);
  for (const [index, stream] of taught.entries()) {
    const labels = await labelByModel(stream, modelOf(shipped), () => pausing(session)('labelling'));
    for (const specimen of streams[index] ?? []) specimen.label = labels.get(specimen.article.id);
  }
}

function builtIn(session: Session): Promise<Encoder> {
  const { settings } = session;
  return session.openEncoder({ ...settings, encoder: { ...settings.encoder, server: undefined } });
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
