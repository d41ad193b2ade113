import { expect, it } from 'vitest';
import { loadSettings } from '../../../services/monitor/config/index.ts';

const translatorOf = (variables: NodeJS.ProcessEnv) => loadSettings({ variables, flags: {} }).translator;

it('is the built-in one, unless it is off or a server is named', () => {
  expect(translatorOf({})).toMatchObject({ type: 'built-in', memory: 1.2e9 });
  expect(translatorOf({ CROSSWIRE_TRANSLATOR: 'off' })).toBeUndefined();
  expect(translatorOf({ CROSSWIRE_TRANSLATOR: '{ type: apertium, url: "http://127.0.0.1:9" }' })?.type).toBe(
    'apertium',
  );
});

it.each([
  [{ CROSSWIRE_TRANSLATOR_URL: 'http://127.0.0.1:9' }, /translator\.type: .*needs one of the types/],
  [{ CROSSWIRE_TRANSLATOR_TYPE: 'apertium' }, /translator\.url: expected the address/],
  [{ CROSSWIRE_TRANSLATOR_TYPE: 'deepl' }, /translator\.type: .*built-in/],
  [{ CROSSWIRE_TRANSLATOR_MEMORY: '4GB' }, /translator\.memory: expected from 300MB to 2GiB/],
  [{ CROSSWIRE_TRANSLATOR: 'apertium' }, /translator: expected off, or settings/],
])('refuses %j', (variables, message) => {
  expect(() => translatorOf(variables)).toThrow(message);
});
