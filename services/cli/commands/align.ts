import { accessSync, constants } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  type AlignmentReport,
  type AlignOptions,
  alignFiles,
} from '../../../libs/lab/word-alignment/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { bold } from '../render/style.ts';
import type { Session } from '../session.ts';

export async function align(session: Session, source: string, target: string, options: AlignOptions) {
  if (options.out) checkOutput(options.out, [source, target, options.dictionary, options.test]);
  const report = await alignFiles(source, target, options, {
    vocabulary: session.settings.vocabulary,
    log: session.telemetry.log,
    pause: session.pause,
    problem: (message) => session.problem(message),
  });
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

const TESTS = {
  test: 'of the test file',
  'held-out': 'held out of the dictionary',
  'spelled-alike': 'that both languages spell alike',
};

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function renderPrecision({ precision, testWords, testedOn }: AlignmentReport): string {
  if (!precision) return 'There are no words to measure precision on: give some with --test.';
  const { at1, at5, at10 } = precision;
  return [
    `Word translation, for ${counted(testWords, 'word')} ${TESTS[testedOn]}:`,
    `  precision at 1: ${bold(percent(at1))}, at 5: ${percent(at5)}, at 10: ${percent(at10)}`,
  ].join('\n');
}

function renderAlignment(report: AlignmentReport): string {
  const { method, dictionaryWords, sourceWords, targetWords, dimensions, out } = report;
  const how =
    method === 'procrustes'
      ? `Procrustes on ${counted(dictionaryWords, 'word')} of the dictionary`
      : 'Wasserstein Procrustes, with no dictionary';
  return [
    `Aligned ${counted(sourceWords, 'word')} to ${counted(targetWords, 'word')} in ${dimensions} dimensions by ${how}.`,
    renderPrecision(report),
    out ? `Wrote ${forTerminal(out)}.` : 'Nothing was written: --out names a file for the aligned vectors.',
  ].join('\n');
}
