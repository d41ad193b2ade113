import type { Precision } from '../../../libs/lab/word-alignment/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { bold, counted } from './style.ts';

export interface AlignmentReport {
  method: 'procrustes' | 'wasserstein-procrustes';
  dimensions: number;
  sourceWords: number;
  targetWords: number;
  /** Source words that the rotation was fitted on. None of them is a test word. */
  dictionaryWords: number;
  testedOn: keyof typeof TESTS;
  testWords: number;
  precision: Precision | null;
  out: string | null;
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

export function renderAlignment(report: AlignmentReport): string {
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
