import { accessSync, constants } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  alignByLexicon,
  alignByShape,
  heldOutOf,
  type Lexicon,
  lexiconOf,
  spelledAlike,
  translationPrecision,
  without,
} from '../../libs/lab/word-alignment/index.ts';
import {
  dimensionsOf,
  inLowerCase,
  readDictionary,
  readVecFile,
  type VectorTable,
  type WordPair,
  writeVecFile,
} from '../../libs/lab/word-vectors/index.ts';
import { Failure, UsageError } from '../../libs/platform/errors/index.ts';
import { pausing } from './pausing.ts';
import { type AlignmentReport, renderAlignment } from './render/alignment.ts';
import type { Session } from './session.ts';

export interface AlignOptions {
  dictionary?: string;
  test?: string;
  out?: string;
}

/** A search that found nothing scores about zero, and one that succeeded far above this. */
const LEAST_PRECISION = 0.05;

export async function align(session: Session, sourceFile: string, targetFile: string, options: AlignOptions) {
  const { dictionary, test, out } = options;
  if (out) checkOutput(out, [sourceFile, targetFile, dictionary, test]);
  const { log } = session.telemetry;
  const step = pausing(session);

  await step('reading the vectors');
  const asWritten = await readVecFile(sourceFile, session.settings.vocabulary);
  const source = inLowerCase(asWritten);
  const target = inLowerCase(await readVecFile(targetFile, session.settings.vocabulary));
  const dimensions = dimensionsOf(source);
  if (dimensions !== dimensionsOf(target)) {
    throw new Failure(
      `${sourceFile} has ${dimensions} dimensions and ${targetFile} has ${dimensionsOf(target)}`,
    );
  }

  const known = dictionary ? await readLexicon(session, dictionary, source, target) : undefined;
  const given = test ? await readLexicon(session, test, source, target) : undefined;
  const tested = given ?? (known ? heldOutOf(known) : spelledAlike(source, target));
  const fitted = known && without(known, tested);
  if (fitted?.size === 0)
    throw new Failure(`every word of ${dictionary} is in ${test}, so none is left to fit on`);
  if (fitted && fitted.size < dimensions) {
    log.warn(
      `${fitted.size} words cannot fix a rotation in ${dimensions} dimensions: use a larger dictionary`,
    );
  }

  const alignment = fitted
    ? alignByLexicon(source, target, fitted)
    : await alignByShape(source, target, (round, rounds) =>
        step(`matching words: round ${round} of ${rounds}`),
      );
  const aligned = alignment(asWritten);
  const onBatch = (done: number) => step(`translating test words: ${done} of ${tested.size}`);
  const precision =
    tested.size > 0 ? await translationPrecision(inLowerCase(aligned), target, tested, onBatch) : null;
  if (precision && precision.at1 < LEAST_PRECISION) {
    log.warn(`hardly a word finds its translation${fitted ? '' : ': try again with --dictionary'}`);
  }
  if (out) await writeVecFile(out, aligned);

  const report: AlignmentReport = {
    method: fitted ? 'procrustes' : 'wasserstein-procrustes',
    dimensions,
    sourceWords: source.size,
    targetWords: target.size,
    dictionaryWords: fitted?.size ?? 0,
    testedOn: given ? 'test' : known ? 'held-out' : 'spelled-alike',
    testWords: tested.size,
    precision,
    out: out ?? null,
  };
  await session.print(report, () => renderAlignment(report));
}

/** Before minutes of work, not after. */
function checkOutput(out: string, inputs: (string | undefined)[]): void {
  if (inputs.some((input) => input && resolve(input) === resolve(out))) {
    throw new UsageError(`--out ${out} would overwrite an input`);
  }
  try {
    accessSync(dirname(out), constants.W_OK);
  } catch {
    throw new UsageError(`--out ${out}: ${dirname(out)} is not a folder that can be written to`);
  }
}

async function readLexicon(
  session: Session,
  path: string,
  source: VectorTable,
  target: VectorTable,
): Promise<Lexicon> {
  const { pairs, badLines } = await readDictionary(path);
  for (const where of badLines) session.problem(`${where}: expected a word and its translation`);
  const lexicon = lexiconOf(pairs, source, target);
  const swapped = pairs.map(([word, translation]): WordPair => [translation, word]);
  if (lexiconOf(swapped, source, target).size > 2 * lexicon.size) {
    throw new Failure(
      `${path} seems to translate from the target to the source: swap its columns, or the .vec files`,
    );
  }
  if (lexicon.size === 0) throw new Failure(`${path}: no pair has a vector for both of its words`);
  return lexicon;
}
