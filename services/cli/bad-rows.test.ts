import { expect, it } from 'vitest';
import { BadRows } from './bad-rows.ts';

function report(rows: [file: string, line: number, problem: string][]) {
  const messages: string[] = [];
  let total = 0;
  const badRows = new BadRows({
    problem(message, count = 1) {
      messages.push(message);
      total += count;
    },
  });
  for (const [file, line, problem] of rows) badRows.add({ file, line, problem });
  badRows.finish();
  expect(total).toBe(rows.length);
  return messages;
}

const lines = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

it('gathers a flood of like problems, and still shows one of another kind or file', () => {
  const flood = lines(500).map((line): any => [
    'a.csv',
    line,
    line === 300 ? 'no title' : `"${line}/2" is vague`,
  ]);
  expect(report([...flood, ['b.csv', 1, '"1/2" is vague']]).slice(19)).toEqual([
    'a.csv:20: "20/2" is vague',
    'a.csv:300: no title',
    'a.csv: 479 more bad rows (lines 21-299, 301-500), the first: "21/2" is vague',
    'b.csv:1: "1/2" is vague',
  ]);
});

it('stays short when the rows are scattered, and each has a problem of its own', () => {
  const messages = report(lines(2000).map((line) => ['a.csv', line * 2, 'x'.repeat(line)]));
  expect(messages).toHaveLength(31);
  expect(messages.at(-1)).toMatch(/^a.csv: 1,970 more bad rows \(lines 62, 64, .* 160 and others\)/);
});
