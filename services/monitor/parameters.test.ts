import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { formatParameters, shippedParameters } from '../../libs/news/parameters/index.ts';
import { temporaryFolder } from '../../test/support/folders.ts';
import { loadParameters } from './parameters.ts';

function load(content: string) {
  const parameters = join(temporaryFolder(), 'mine.json');
  writeFileSync(parameters, content);
  return loadParameters({ parameters });
}

describe('a parameter file', () => {
  const shipped = shippedParameters();

  it('reads back as it was written, also when an editor has added a byte order mark', () => {
    expect(load(`\ufeff${formatParameters(shipped)}`)).toEqual(shipped);
  });

  it('holds no text but the name of its encoder', () => {
    const texts: string[] = [];
    JSON.stringify(shipped, (_, value) => (typeof value === 'string' ? texts.push(value) : value));
    expect(texts).toEqual([shipped.encoder]);
  });

  const { stories } = shipped;
  const misfit = { ...stories, byWords: { ...stories.byWords, linear: [1] } };
  it.each([
    ['cut short', '{"version": 1,', /cannot read the parameters in .*mine\.json/],
    ['of another version', '{"version": 99}', /version 99, not 1/],
    ['something else', 'null', /mine\.json is not a parameter file/],
    ['short of weights', JSON.stringify({ ...shipped, stories: misfit }), /stories\.byWords\.linear/],
  ])('is refused when it is %s', (_, content, message) => {
    expect(() => load(content)).toThrow(message);
  });
});
