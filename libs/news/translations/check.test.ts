import { expect, it } from 'vitest';
import { shippedParameters } from '../parameters/index.ts';
import { faultIn, faultOfForm, leastCosineOf } from './index.ts';

const { encoder: SHIPPED } = shippedParameters();

it.each([
  ['de', 'Der Hafen kostet 1,5 Millionen Euro.', 'The port costs 1.5 million euros.'],
  ['zh', '港口损失了1亿2000万美元。', 'The port lost $120 million.'],
  ['fa', 'کشتی با ۲۱۲ مسافر رفت.', 'The ship left with 212 passengers.'],
  ['es', 'Hay 12 heridos.', 'Twelve are hurt.'],
  ['ja', '10月3日に船が出た。', 'The ship left on 3 October.'],
  ['fr', 'Le bateau part à 15h30.', 'The boat leaves at 3:30 pm.'],
  ['sw', 'Watu milioni 2.5 walihama.', '2.5 million people moved.'],
])('lets numbers be written as each language does: %s %s', (from, text, translation) => {
  expect(faultOfForm({ text, from, translation, to: 'en' })).toBeUndefined();
});

it.each([
  ['Hay 12 heridos.', '21 are hurt.', 'numbers'],
  ['Hay 212 heridos.', 'Some are hurt.', 'numbers'],
  ['Hay heridos.', '340 are hurt.', 'numbers'],
  ['Hay 40 heridos.', '400 are hurt.', 'numbers'],
  ['El puerto cuesta 3 millones.', 'The port costs 3 billion.', 'numbers'],
  ['Hay heridos.', 'Hay heridos.', 'the original'],
  ['Hay heridos en el puerto.', 'Some are hurt hurt hurt hurt hurt hurt hurt hurt', 'repeats'],
])('refuses %s as %s', (text, translation, fault) => {
  expect(faultOfForm({ text, from: 'es', translation, to: 'en' })).toContain(fault);
});

it('goes by meaning only with an encoder that was measured, in a language that it knows', async () => {
  const apart = (name: string) => async () => ({
    name,
    encode: async () => [Float32Array.of(1, 0), Float32Array.of(0, 1)],
  });
  const wrong = { text: 'Hay heridos.', from: 'es', translation: 'It is sunny.', to: 'en' };
  expect(await faultIn(wrong, apart(SHIPPED))).toContain('does not mean');
  expect(await faultIn({ ...wrong, from: 'sw' }, apart(SHIPPED))).toBeUndefined();
  expect(await faultIn(wrong, apart('another'))).toBeUndefined();
});

it('has a threshold for the shipped encoder, which `crosswire eval translations --out` writes', () => {
  expect(leastCosineOf(SHIPPED)).toBeGreaterThan(0);
});
