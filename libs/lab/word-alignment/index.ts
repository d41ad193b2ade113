import { Failure } from '../../platform/errors/index.ts';
import type { Log, Pause } from '../../platform/telemetry/index.ts';
import {
  dimensionsOf,
  inLowerCase,
  readDictionary,
  readVecFile,
  type VectorTable,
  type WordPair,
  writeVecFile,
} from '../word-vectors/index.ts';
import { alignByLexicon, alignByShape } from './align.ts';
import {
  heldOutOf,
  type Lexicon,
  lexiconOf,
  type Precision,
  spelledAlike,
  translationPrecision,
  without,
} from './lexicon.ts';

export interface AlignOptions {
  dictionary?: string;
  test?: string;
  out?: string;
}

/** A search that found nothing scores about zero, and one that succeeded far above this. */
const LEAST_PRECISION = 0.05;

interface Surroundings {
  /** The most words to read from each file. */
  vocabulary: number;
  log: Log;
  pause: Pause;
  /** Is told of each line that is passed over. */
  problem(message: string): void;
}

export interface AlignmentReport {
  method: 'procrustes' | 'wasserstein-procrustes';
  dimensions: number;
  sourceWords: number;
  targetWords: number;
  /** Source words that the rotation was fitted on. None of them is a test word. */
  dictionaryWords: number;
  testedOn: 'test' | 'held-out' | 'spelled-alike';
  testWords: number;
  precision: Precision | null;
  out: string | null;
}

/** Turns one .vec file into the space of another, and measures how well words then find their translations. */
export async function alignFiles(
  sourceFile: string,
  targetFile: string,
  { dictionary, test, out }: AlignOptions,
  surroundings: Surroundings,
): Promise<AlignmentReport> {
  const { vocabulary, log, pause } = surroundings;
  await pause('reading the vectors');
  const asWritten = await readVecFile(sourceFile, vocabulary);
  const source = inLowerCase(asWritten);
  const target = inLowerCase(await readVecFile(targetFile, vocabulary));
  const dimensions = dimensionsOf(source);
  if (dimensions !== dimensionsOf(target)) {
    throw new Failure(
      `${sourceFile} has ${dimensions} dimensions and ${targetFile} has ${dimensionsOf(target)}`,
    );
  }

  const known = dictionary ? await readLexicon(surroundings, dictionary, source, target) : undefined;
  const given = test ? await readLexicon(surroundings, test, source, target) : undefined;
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
        pause(`matching words: round ${round} of ${rounds}`),
      );
  const aligned = alignment(asWritten);
  const onBatch = (done: number) => pause(`translating test words: ${done} of ${tested.size}`);
  const precision =
    tested.size > 0 ? await translationPrecision(inLowerCase(aligned), target, tested, onBatch) : null;
  if (precision && precision.at1 < LEAST_PRECISION) {
    log.warn(`hardly a word finds its translation${fitted ? '' : ': try again with --dictionary'}`);
  }
  if (out) await writeVecFile(out, aligned);

  return {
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
}

async function readLexicon(
  { problem }: Surroundings,
  path: string,
  source: VectorTable,
  target: VectorTable,
): Promise<Lexicon> {
  const { pairs, badLines } = await readDictionary(path);
  for (const where of badLines) problem(`${where}: expected a word and its translation`);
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
