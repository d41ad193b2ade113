import { expect, it } from 'vitest';
import { primaryTag } from './index.ts';
import { language } from './settings.ts';

it.each([
  ['en', ['EN', ' en-GB', 'en_US', 'eng', 'English', 'English (US)']],
  ['fr', ['fre', 'fra', 'Français', 'francais']],
  ['zh', ['zh-Hant-TW', 'cmn', '中文']],
  ['he', ['iw']],
  ['tl', ['tl', 'tgl', 'fil-PH', 'Filipino']],
  ['sh', ['sh']],
  ['apc', ['apc', 'APC-LB']],
  [undefined, ['', 'und', 'mul', 'unk', 'unknown', '42', 'xx', 'xxx', '__proto__', 'constructor']],
])('reads %s', (tag, spellings) => {
  expect(spellings.map(primaryTag)).toEqual(spellings.map(() => tag));
});

it.each(['tl', 'fil', 'iw', 'eng', 'pt-BR', 'apc'])(
  'gives a reader and an article in %s one tag',
  (given) => {
    expect(language.parse(given)).toBe(primaryTag(given));
  },
);
