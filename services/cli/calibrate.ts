import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { leadOf } from '../../libs/articles/index.ts';
import { fitStories, labelByModel, type Study } from '../../libs/calibration/index.ts';
import type { Encoder } from '../../libs/encoder/index.ts';
import { Failure, messageOf } from '../../libs/errors/index.ts';
import { formatParameters, loadParameters, type Parameters } from '../../libs/parameters/index.ts';
import { modelOf, type Specimen } from '../../libs/stories/index.ts';
import { forTerminal } from '../../libs/telemetry/index.ts';
import { counted } from './render/style.ts';
import type { Session } from './session.ts';
import { pausing, readSpecimens, withVectors } from './specimens.ts';

export interface CalibrateOptions {
  label: string;
  out: string;
}

export async function calibrate(session: Session, files: string[], { label, out }: CalibrateOptions) {
  // Found out now, and not after minutes of work.
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  const read: Specimen[][] = [];
  for (const file of files) read.push(await readSpecimens(session, file, label));
  if (read.flat().length === 0) throw new Failure('there are no articles to calibrate on');

  const encoder = await session.openEncoder();
  const streams = await encodeAll(session, encoder, read);
  if (!read.flat().some((specimen) => specimen.label !== undefined)) {
    session.telemetry.log.info(
      `no article has a "${label}", so the built-in model's confident joins stand in`,
    );
    await borrowLabels(session, encoder, streams);
  }
  const studies: Study[][] = [];
  for (const stream of streams) studies.push(await withHeadlines(session, encoder, stream));
  const stories = await fitStories(studies, encoder.name, pausing(session));
  const parameters: Parameters = { ...loadParameters(), encoder: encoder.name, stories };
  writing(out, () => writeFileSync(out, formatParameters(parameters)));

  const articles = streams.flat().length;
  const labelled = streams.flat().filter((specimen) => specimen.label !== undefined).length;
  await session.print({ file: out, encoder: encoder.name, articles, labelled }, () =>
    forTerminal(
      `Fitted for ${encoder.name} on ${counted(articles, 'article')}, ${labelled.toLocaleString('en')} labelled. ` +
        `To use the result, set \`parameters: ${out}\`.`,
    ),
  );
}

async function encodeAll(session: Session, encoder: Encoder, streams: readonly Specimen[][]) {
  const encoded: Specimen[][] = [];
  for (const stream of streams) encoded.push(await withVectors(session, encoder, stream));
  return encoded;
}

async function withHeadlines(
  session: Session,
  encoder: Encoder,
  stream: readonly Specimen[],
): Promise<Study[]> {
  const longer = stream.filter(({ article }) => article.title && leadOf(article) !== article.title);
  const bare = longer.map(({ article }) => ({ article: { ...article, text: '' } }));
  const encoded = await withVectors(session, encoder, bare);
  const headlines = new Map(longer.map((specimen, i) => [specimen, encoded[i]?.vectors]));
  return stream.map((specimen) => ({ ...specimen, headline: headlines.get(specimen) }));
}

/** Labels the articles, in place, by what the built-in encoder and the shipped parameters make of them. */
async function borrowLabels(session: Session, encoder: Encoder, streams: readonly Specimen[][]) {
  const shipped = loadParameters();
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

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new Failure(`cannot write ${file}: ${messageOf(error)}`, { cause: error });
  }
}
