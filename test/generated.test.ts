import { readFileSync } from 'node:fs';
import { fromFile, Parser } from '@asyncapi/parser';
import { expect, it } from 'vitest';
import { articleSchema } from '../libs/events/index.ts';
import { generatedFiles } from '../scripts/generate.mjs';
import { validatorOf } from './support/schemas.ts';

it('has generated files that are current', async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) {
    expect(readFileSync(path, 'utf8'), `${path} is stale: run "npm run generate"`).toBe(text);
  }
});

it('has a valid AsyncAPI document of the public topics', async () => {
  const { document, diagnostics } = await fromFile(new Parser(), 'docs/generated/asyncapi.json').parse();
  const isFault = ({ severity }: { severity: number }) => severity <= 1;
  expect(diagnostics.filter(isFault)).toEqual([]);
  const payloads = document!
    .channels()
    .all()
    .map((channel) => [channel.id(), channel.messages().all()[0]!.payload()!.title()]);
  expect(Object.fromEntries(payloads)).toEqual({
    articles: 'Article',
    summaries: 'StoryEvent',
    alerts: 'AlertEvent',
    'dead-letters': 'DeadLetter',
  });
});

it.each([
  [{ title: 'A headline' }, true],
  [{ id: 7, title: null, text: 'A text.', published: null, unknown: [] }, true],
  [{ url: 'https://example.org/' }, false],
  [{ title: ' ' }, false],
  [{ title: 7 }, false],
])('has a JSON Schema for articles that agrees with the pipeline on %j', (article, accepted) => {
  expect(validatorOf('article')(article) === undefined).toBe(accepted);
  expect(articleSchema.safeParse(article).success).toBe(accepted);
});

it.each(['newsroom', 'operations'])(
  'puts the links of the %s dashboard where Grafana 12.3 shows them',
  (name) => {
    const { links } = JSON.parse(readFileSync(`deploy/grafana/generated/${name}.json`, 'utf8'));
    expect(links.map(({ placement }: any) => placement)).toEqual([undefined]);
  },
);
