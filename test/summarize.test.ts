import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { storySchema } from '../libs/events/index.ts';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { startSite } from './support/site.ts';

const AGROUND = 'A ferry carrying 212 passengers ran aground off Vesna on Tuesday morning.';
const TUGS = 'Two tugs from Port Orlo are expected to reach the ship before the evening tide.';
const ARABIC = 'جنحت عبارة تقل 212 راكبا قبالة فيسنا صباح الثلاثاء.';

const lines = (...rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');
const summarize = (input: string, ...flags: string[]) =>
  crosswire(['summarize', '-', ...flags], { input, env: withoutModel() });

it('summarizes plain text files in one language, with no model', async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'a.txt'), `Ferry aground\n\n${AGROUND} ${TUGS}\n`);
  writeFileSync(join(cwd, 'b.txt'), `Ferry stuck off Vesna\n\n${AGROUND}\n`);
  const ended = await crosswire(['summarize', 'a.txt', 'b.txt', '--words', '20', '--json'], {
    cwd,
    env: withoutModel(),
  });
  expect(ended).toMatchObject({ status: 0, stderr: '' });
  expect(ended.rows().map((row) => storySchema.parse(row))).toMatchObject([
    { revision: 1, summary: { en: [{ text: AGROUND }] }, coverage: { en: { articles: 2 } }, degraded: false },
  ]);
});

it('makes a story of each group, and reports a row that has none', async () => {
  const input = lines({ topic: 'x/1', text: AGROUND }, { text: TUGS }, { topic: 2, text: TUGS });
  const ended = await summarize(input, '--group-by', 'topic', '--lang', 'fr', '--method', 'lead', '--json');
  expect(ended.rows()).toMatchObject([
    { id: 'x/1', summary: { fr: [{ text: AGROUND, lang: 'en' }] } },
    { id: '2', summary: { fr: [{ text: TUGS }] } },
  ]);
  expect(ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/:2: it has no "topic"/) });
});

it('ranks by the vectors of an encoder that the parameters were not fitted for', async () => {
  const server = await startSite({
    '/v1/embeddings': (request, response) =>
      void json(request).then(({ input }: any) =>
        response.end(
          JSON.stringify({ data: input.map((text: string) => ({ embedding: [50, text.length] })) }),
        ),
      ),
  });
  const ended = await crosswire(['summarize', '-', '--method', 'pagerank', '--json'], {
    input: lines({ lang: 'en', text: AGROUND }, { lang: 'en', text: TUGS }),
    env: {
      ...withoutModel(),
      CROSSWIRE_ENCODER_SERVER_URL: server.url('/v1'),
      CROSSWIRE_ENCODER_SERVER_MODEL: 'other',
    },
  });
  expect(ended).toMatchObject({ status: 0, stderr: '' });
  expect(ended.rows()).toMatchObject([{ coverage: { en: { articles: 2 } } }]);
});

it('shows foreign text tagged, isolated and harmless, and says once how to translate it', async () => {
  const row = { lang: 'ar', text: ARABIC, source: 'Evil\u001b[2J' };
  const { stdout, stderr } = await crosswire(['summarize', '-', '--group-by', 'g'], {
    input: lines({ ...row, g: 1 }, { ...row, g: 2 }),
    env: { ...withoutModel(), CROSSWIRE_TRANSLATOR: 'on' },
  });
  expect(stdout).toContain(`[ar] \u2068${ARABIC}\u2069 [1]`);
  expect(stdout).not.toContain('\u001b');
  expect(stderr.match(/models fetch ar/g)).toHaveLength(1);
});

it('stops and names the cause where several languages need the model', async () => {
  const ended = await summarize(lines({ lang: 'ar', text: ARABIC }, { lang: 'en', text: AGROUND }));
  expect(ended).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/model/) });
});
