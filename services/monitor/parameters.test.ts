import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { defaultEncoderSettings } from '../../libs/models/encoder/index.ts';
import { formatParameters, shippedParameters } from '../../libs/news/parameters/index.ts';
import { Desk } from '../../libs/news/stories/fixtures/desk.ts';
import { article, REPORTS } from '../../libs/news/stories/fixtures/news.ts';
import { modelOf } from '../../libs/news/stories/index.ts';
import { temporaryFolder } from '../../test/support/folders.ts';
import { loadParameters, withFittedEncoder } from './parameters.ts';

function save(content: string) {
  const parameters = join(temporaryFolder(), 'mine.json');
  writeFileSync(parameters, content);
  return { parameters };
}

const load = (content: string) => loadParameters(save(content));

describe('a parameter file of version 1', () => {
  const fixture = new URL('../../test/upgrade/fixtures/84dfc90/parameters.json.gz', import.meta.url);
  const text = gunzipSync(readFileSync(fixture)).toString();

  it('keeps every weight, and gives the new features none', () => {
    const [before, after] = [JSON.parse(text).stories, load(text).stories];
    const weighty = (unit: number[]) => unit.filter((weight) => weight !== 0);
    expect(after.projection).toEqual(before.projection);
    expect(after.byMeaning.rising.map(weighty)).toEqual(before.byMeaning.rising.map(weighty));
    expect(after.byMeaning.linear.slice(53, 64)).toEqual(before.byMeaning.linear.slice(37, 48));
    expect(load(formatParameters(load(text)))).toEqual(load(text));
  });

  it('still tells events apart', () => {
    const desk = new Desk(modelOf(load(text)));
    for (const [event, titles] of Object.entries(REPORTS))
      for (const [n, title] of titles.entries()) desk.add(article(`${event}${n}`, title));
    expect(desk.groups().map(({ length }) => length)).toEqual([3, 3, 3]);
  });

  it('selects the untuned encoder that it was fitted for', () => {
    const { encoder } = withFittedEncoder({ ...defaultEncoderSettings, ...save(text) });
    expect(encoder.name).toBe('paraphrase-multilingual-MiniLM-L12-v2');
  });
});

describe('a parameter file', () => {
  const shipped = shippedParameters();

  it('reads back as it was written, also when an editor has added a byte order mark', () => {
    expect(load(`\ufeff${formatParameters(shipped)}`)).toEqual(shipped);
  });

  it('holds no word of the news that it was fitted on', () => {
    const texts: string[] = [];
    JSON.stringify(shipped, (_, value) => (typeof value === 'string' ? texts.push(value) : value));
    const isCodeOrPacked = (text: string) => /^([A-Z]{2}|[\w+/]{100,}=*)$/.test(text);
    expect(new Set(texts.filter((text) => !isCodeOrPacked(text)))).toEqual(new Set([shipped.encoder]));
  });

  const { stories } = shipped;
  const misfit = { ...stories, byWords: { ...stories.byWords, linear: [1] } };
  it.each([
    ['cut short', '{"version": 1,', /cannot read the parameters in .*mine\.json/],
    ['of another version', '{"version": 99}', /version 99, not 2/],
    ['something else', 'null', /mine\.json is not a parameter file/],
    ['short of weights', JSON.stringify({ ...shipped, stories: misfit }), /stories\.byWords\.linear/],
  ])('is refused when it is %s', (_, content, message) => {
    expect(() => load(content)).toThrow(message);
  });
});
