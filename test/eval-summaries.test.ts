import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeWithApertium } from './support/apertium.ts';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';

const FILES = {
  'articles.csv': [
    'Story;Language;Text',
    's;en;The concert had a violin. The river flooded the bridge.',
    's;en;The river is high. The bridge is closed. The river is cold.',
  ],
  'references.jsonl': [JSON.stringify({ story: 's', lang: 'EN', text: 'The river flooded the bridge.' })],
  'systems.csv': ['story,lang,system,text', 's,en,Rival,The river flooded us.', ',en,Rival,No story.'],
  'en.vec': ['concert 1 0', 'violin 1 0', 'river 0 1', 'bridge 0 1'],
  'es.vec': ['río 0 1', 'puente 0 1'],
};

function evaluate(line: string, env = {}) {
  const cwd = temporaryFolder();
  for (const [name, lines] of Object.entries(FILES)) writeFileSync(join(cwd, name), lines.join('\n'));
  const given = `eval summaries --references references.jsonl --words 5 ${line}`.split(' ');
  return crosswire(given, { cwd, env: { ...withoutModel(), ...env } });
}

it('ranks methods and other systems in one table, and reports a bad row', async () => {
  const { stdout, stderr, status } = await evaluate(
    'articles.csv --method lead --setups 1+0 --systems systems.csv',
  );
  expect(stdout.split('\n').map((line) => line.split(/ {2,}/))).toEqual([
    ['ROUGE-2 recall'],
    ['method', 'set-up', 'en', 'mean', 'Borda'],
    ['Rival', '-', '0.5000', '0.5000', '1'],
    ['lead', '1+0', '0.0000', '0.0000', '0'],
    [''],
  ]);
  expect(stderr).toContain('systems.csv:3: the row has no story');
  expect(status).toBe(1);
});

it('gives every metric as JSON, and needs no model for the default in one language', async () => {
  const ended = await evaluate('articles.csv --json');
  expect(ended.rows().map(({ type, method, metric }) => `${type} ${method} ${metric}`)).toEqual([
    ...['1', '2', 'L', 'SU4'].map((metric) => `score coverage ROUGE-${metric}`),
    'rank coverage ROUGE-2',
  ]);
  expect(ended.status).toBe(0);
});

it.each([
  ['articles.csv --setups 5+5mt', 2, 'needs a translator'],
  ['articles.csv --methods lead --strategy b', 2, 'part of each name'],
  ['articles.csv --lang fr', 1, 'has no reference summary in fr'],
])('refuses %s', async (line, status, message) => {
  expect(await evaluate(line)).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

describeWithApertium('a set-up with machine translation', (server) => {
  it('shows what the translated articles add', async () => {
    const translator = JSON.stringify({ type: 'apertium', url: server.url, timeout: '100s' });
    const ended = await evaluate(
      'articles.csv --methods pagerank --setups 1+0,1+1mt --with es --json ' +
        '--word-vectors en=en.vec --word-vectors es=es.vec',
      { CROSSWIRE_TRANSLATOR: translator },
    );
    expect(ended.rows().at(-1), ended.stderr).toMatchObject({
      type: 'gain',
      setup: '1+1*',
      against: '1+0',
      gain: 1,
    });
  });
});
