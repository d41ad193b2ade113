import { styleText } from 'node:util';

/** Colours appear only where standard output is a terminal that wants them. */
const styled = (format: Parameters<typeof styleText>[0]) => (text: string) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(format, text) : text;

export const bold = styled('bold');
export const dim = styled('dim');
export const green = styled('green');
export const yellow = styled('yellow');
export const red = styled('red');

const BAR_WIDTH = 24;

export function progressBar(share: number): string {
  return `[${'#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '.')}]`;
}
