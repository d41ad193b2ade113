import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeVecFile } from '../libs/lab/word-vectors/index.ts';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { twoLanguages } from './support/word-vectors.ts';

async function workspace() {
  const cwd = temporaryFolder();
  const { english, french, pairs } = twoLanguages();
  await writeVecFile(join(cwd, 'en.vec'), english);
  await writeVecFile(join(cwd, 'fr.vec'), french);
  writeFileSync(join(cwd, 'fr-en.txt'), pairs.map((pair) => pair.join(' ')).join('\n'));
  writeFileSync(join(cwd, 'narrow.vec'), 'a 1 0\n');
  return { cwd, run: (line: string) => crosswire(line.split(' '), { cwd, env: withoutModel() }) };
}

it('aligns by a dictionary, and the result carries a summary across languages with no model', async () => {
  const { cwd, run } = await workspace();
  const aligned = await run('align fr.vec en.vec --dictionary fr-en.txt --out aligned.vec --json');
  expect(aligned.rows()).toMatchObject([
    {
      method: 'procrustes',
      dictionaryWords: 240,
      testedOn: 'held-out',
      testWords: 60,
      precision: { at5: 1 },
    },
  ]);

  const articles =
    'story,lang,text\ns,en,"en1 en2 en3\nen7 en8 en9"\ns,fr,"fr7 fr8 fr9\nfr9 fr8 fr7\nfr8 fr7"';
  writeFileSync(join(cwd, 'articles.csv'), articles);
  writeFileSync(join(cwd, 'references.csv'), 'story,lang,text\ns,en,en7 en8 en9');
  const evaluated = await run(
    'eval summaries articles.csv --references references.csv --methods pagerank:wmd --setups 1+0,1+1 ' +
      '--words 3 --json --word-vectors en=en.vec --word-vectors fr=aligned.vec',
  );
  expect(evaluated.rows().at(-1), evaluated.stderr).toMatchObject({ type: 'gain', gain: 1 });
});

it('aligns without a dictionary', async () => {
  const { run } = await workspace();
  const { stdout, status } = await run('align fr.vec en.vec --test fr-en.txt');
  expect(stdout).toMatch(/Wasserstein Procrustes.*300 words of the test file.*at 1: (9\d|100)\.\d%/s);
  expect(status).toBe(0);
});

it.each([
  ['en.vec fr.vec --dictionary fr-en.txt', 1, 'swap its columns'],
  ['fr.vec narrow.vec', 1, 'fr.vec has 8 dimensions and narrow.vec has 2'],
  ['fr.vec en.vec --dictionary fr-en.txt --test fr-en.txt', 1, 'none is left to fit on'],
  ['fr.vec en.vec --out ./fr.vec', 2, 'would overwrite an input'],
])('refuses align %s', async (given, status, message) => {
  const { run } = await workspace();
  expect(await run(`align ${given}`)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
