import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { loadSettings } from './load.ts';

function load(content: string | Buffer) {
  const file = join(temporaryFolder(), 'crosswire.yaml');
  writeFileSync(file, content);
  return loadSettings({ file, variables: {}, flags: {} });
}

const CLEAN = `languages: [en, fr]
feeds:
  - url: https://a.example/rss
    publisher: Le Café
limits:
  feedItems: 500
`;

it.each<[string, string | Buffer]>([
  ['nothing odd', CLEAN],
  ['a byte-order mark and Windows line ends', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['tabs for all its indentation', CLEAN.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['a code fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`],
  ['no-break spaces as layout', CLEAN.replace(/^[ -]+|: /gm, (layout) => layout.replaceAll(' ', '\u00a0'))],
  ['keys in other spellings', CLEAN.replace('limits', 'LIMITS').replace('feedItems', 'feed_items')],
  ['a list and a number as text', CLEAN.replace('[en, fr]', 'EN; fr-CA').replace('500', '"500"')],
])('a file with %s gives the same settings', (_, content) => {
  expect(load(content)).toMatchObject({
    languages: ['en', 'fr'],
    feeds: [{ url: 'https://a.example/rss', publisher: 'Le Café' }],
    limits: { feedItems: 500 },
  });
});

it.each<[string, string | Buffer, RegExp]>([
  ['another encoding', Buffer.from(CLEAN, 'latin1'), /yaml:4: the text is not in UTF-8/],
  ['a tab as indentation', CLEAN.replace('  feedItems', '\tfeedItems'), /yaml:6: .*Tabs/],
  ['a misspelt key', CLEAN.replace('feedItems', 'fedItems'), /yaml:6: .*did you mean feedItems/],
  ['an alias within itself', 'alerts: &a [*a]', /yaml:1: an alias \(\*\) is part of what it names/],
  ['aliases that multiply', laughs(), /yaml:\d+: with its aliases expanded, it is too large/],
  ['deep nesting', `feeds: ${'['.repeat(100)}${']'.repeat(100)}`, /yaml:1: it is nested more than 30/],
  ['a key given twice', `${CLEAN}limits: {}`, /yaml:7: .*keys must be unique/],
  ['an unknown encoding for archives', `${CLEAN}encoding: klingon`, /yaml:7: encoding: expected the name/],
])('%s is refused with its line', (_, content, message) => {
  expect(() => load(content)).toThrow(message);
});

function laughs(): string {
  const level = (n: number) => `k${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`;
  return ['k0: &a0 [x]', ...Array.from({ length: 10 }, (_, n) => level(n))].join('\n');
}

it('lists only the first of very many unknown keys', () => {
  const keys = Array.from({ length: 20_000 }, (_, n) => `key${n}: 1\n`).join('');
  expect(() => load(keys)).toThrow(/^(.*unknown setting.*\n){20}and more$/);
});

it('refuses a file past its limit', () => {
  expect(() => load(`# ${'x'.repeat(2e6)}`)).toThrow(/larger than 2 MB \(limits.configSize\)/);
});

it('lets any number of feeds share settings through an anchor', () => {
  const others = Array.from({ length: 300 }, (_, n) => `  - { <<: *gulf, url: https://a.example/${n} }\n`);
  const { feeds } = load(`feeds:\n  - &gulf { url: https://a.example, country: QA }\n${others.join('')}`);
  expect(feeds.at(-1)).toEqual({ url: 'https://a.example/299', country: 'QA' });
});
