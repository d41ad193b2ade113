import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { type Claim, storySchema } from '../libs/events/index.ts';
import { describeWithApertium } from './support/apertium.ts';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';

const DEMO = fileURLToPath(new URL('../demo', import.meta.url));

const ENGLISH = [
  'A bridge over the Orlo river collapsed on Monday, killing 12 people.',
  'Divers are searching the river for cars that fell into the water.',
  'The mayor has declared three days of mourning.',
  'The football final has been moved to another city.',
];
const SPANISH = [
  'Un puente sobre el río Orlo se derrumbó el lunes y dejó 40 muertos.',
  'Los buzos buscan en el río los coches que cayeron al agua.',
  'El alcalde ha declarado tres días de luto.',
  'Una auditoría reveló que la constructora había pagado sobornos.',
];

const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');
const pair = (story: string) => [
  { id: `${story}.en`, story, lang: 'en', source: 'Ledger', country: 'GB', text: ENGLISH.join('\n') },
  { id: `${story}.es`, story, lang: 'es', source: 'Faro', country: 'MX', text: SPANISH.join('\n') },
];
const compare = (flags: string[], env = {}) =>
  crosswire(['compare', '-', ...flags], { input: lines(pair('a')), env });
const quoting = (claims: Claim[], text: string) =>
  claims.find(({ evidence }) => evidence.some((quote) => quote.text.includes(text)));

it('says that one language has nothing to compare, and needs no model for it', async () => {
  const ended = await crosswire(['compare', '-'], {
    input: lines(pair('a').slice(0, 1)),
    env: withoutModel(),
  });
  expect(ended).toMatchObject({ status: 0, stdout: expect.stringContaining('nothing to compare') });
});

it.each([
  [['--translate'], /--translate needs a model/],
  [['--missing', '--by', 'source'], /cannot go with --by source/],
])('refuses %j', async (flags, message) => {
  expect(await compare(flags, withoutModel())).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

describeWithModel('compare', () => {
  it('prints the parts of plain text files, the figure that differs, and what was checked', async () => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, 'ledger.txt'), ENGLISH.join(' '));
    writeFileSync(join(cwd, 'faro.txt'), SPANISH.join(' '));
    const { stdout } = await crosswire(['compare', 'ledger.txt', 'faro.txt'], { cwd });
    const section = (heading: string) => stdout.split('\n\n').find((part) => part.startsWith(heading));
    expect(section('Shared')).toContain(ENGLISH[1]);
    expect(section('Only in English')).toContain(ENGLISH[3]);
    expect(section('Only in Spanish')).toContain(`[es] ${SPANISH[3]}`);
    expect(section('Figures that differ')).toContain('12 or 40: the reports disagree');
    expect(section('What was checked')).toContain('Spanish: 1 article, 1 publisher');
  });

  it('compares countries, and lists what the reader would miss', async () => {
    const [byCountry] = (await compare(['--by', 'country', '--all', '--json'])).rows();
    expect(quoting(storySchema.parse(byCountry).claims, 'sobornos')).toMatchObject({
      sides: ['MX'],
      absentFrom: ['GB'],
    });
    const [missing] = (await compare(['--missing', '--lang', 'es', '--json'])).rows();
    expect(missing.claims).toMatchObject([{ evidence: [{ text: ENGLISH[3] }] }]);
  });

  it("finds the demo's planted differences and its conflicting figure", async () => {
    const cwd = temporaryFolder();
    const feeds = readdirSync(DEMO).flatMap((name) => (name.endsWith('.xml') ? join(DEMO, name) : []));
    await crosswire(['replay', ...feeds], { cwd });
    const stories = (await crosswire(['stories', '--json'], { cwd })).rows();
    const shown = stories.flatMap(({ claims, comparison }) =>
      claims.filter(({ id }: Claim) => Object.values(comparison.only).flat().includes(id)),
    );
    const all = stories.flatMap(({ claims }) => claims);
    const planted = {
      ar: ['موسميين'],
      en: ['Shares in Bluewake', 'cruise ship', 'fixed-rate'],
      es: ['combustible', 'café'],
      fr: ['certificat', 'agriculteurs'],
      zh: ['热线', '酸雨'],
    };
    for (const [lang, texts] of Object.entries(planted)) {
      for (const text of texts) expect(quoting(all, text)?.languages, text).toEqual([lang]);
    }
    const found = Object.values(planted)
      .flat()
      .filter((text) => quoting(all, text)?.status === 'only');
    expect(found.length).toBeGreaterThanOrEqual(8);
    expect(quoting(shown, 'أغنام')?.status).toBe('only');
    expect(quoting(all, 'يودي بحياة 40')?.languages).toEqual(['ar']);
    expect(stories.flatMap(({ figures }) => figures)).toMatchObject([
      { kind: 'disputed', values: [{ value: 12 }, { value: 40 }] },
    ]);
    const library = stories.find(({ claims }) => quoting(claims, 'أغنام'));
    const { stdout } = await crosswire(['stories', library.id], { cwd });
    expect(stdout).toMatch(/Only in Arabic\n {2}• \[ar\] \u2068\p{sc=Arabic}[^\n]*\u2069\n/u);
  });

  it('is scored by eval contrast, and fitted by calibrate', async () => {
    const cwd = temporaryFolder();
    const articles = ['a-1', 'a-2', 'b-1', 'b-2'].flatMap(pair);
    const labels = articles.flatMap(({ id }) =>
      [0, 1, 2, 3].map((line) => ({
        articleId: id,
        line,
        label: line < 3 ? 'shared' : 'only',
        matches: line < 3 ? [line] : [],
      })),
    );
    writeFileSync(join(cwd, 'articles.jsonl'), lines(articles));
    writeFileSync(join(cwd, 'labels.jsonl'), `${lines(labels)}\n{"line": 1}`);
    const scored = await crosswire(['eval', 'contrast', '.', '--json'], { cwd });
    expect(scored).toMatchObject({ status: 1, stderr: expect.stringMatching(/labels.jsonl:33: articleId/) });
    expect(scored.rows()).toHaveLength(4);
    expect(scored.rows()[0]).toMatchObject({
      matcher: 'learned',
      verdict: 'shared',
      folds: 2,
      lines: 24,
      precision: 1,
    });

    writeFileSync(join(cwd, 'labels.jsonl'), lines(labels));
    expect((await crosswire(['calibrate', '--claims', '.', '--json'], { cwd })).rows()).toMatchObject([
      { cases: 4 },
    ]);
    const [story] = (
      await compare(['--json'], { CROSSWIRE_PARAMETERS: join(cwd, 'parameters.json') })
    ).rows();
    expect(quoting(story.claims, 'buzos')?.status).toBe('shared');
  });

  describeWithApertium('with a translator', (server) => {
    it('matches translations, and shows each beside its original', async () => {
      const translator = JSON.stringify({ type: 'apertium', url: server.url });
      const [{ claims }] = (
        await compare(['--translate', '--json'], { CROSSWIRE_TRANSLATOR: translator })
      ).rows();
      expect(quoting(claims, 'buzos')?.status).toBe('shared');
      expect(quoting(claims, 'sobornos')).toMatchObject({
        status: 'only',
        evidence: [{ text: SPANISH[3], translations: { en: expect.any(String) } }],
      });
    });
  });
});
