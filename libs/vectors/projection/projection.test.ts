import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../news/stories/index.ts';
import { closeness, fitProjection, products, projectorOf, type Sample, toDirection } from './index.ts';

describe('products', () => {
  it('agree with plain arithmetic at any length, whatever was multiplied before', () => {
    const pairs = fc.array(
      fc.tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -127, max: 127 })),
      {
        minLength: 1,
        maxLength: 70,
      },
    );
    fc.assert(
      fc.property(pairs, (numbers) => {
        const other = { values: Int8Array.from(numbers, ([, b]) => b), scale: 1 };
        const [product, missing] = products(
          numbers.map(([a]) => a),
          [other, undefined],
        );
        const exact = numbers.reduce((sum, [a, b]) => sum + a * b, 0);
        expect(Math.abs(product - exact)).toBeLessThan(2 * numbers.length);
        expect(missing).toBe(0);
      }),
    );
  });

  it('do not overflow on a long vector of equal numbers', () => {
    const direction = toDirection(Array(4096).fill(1));
    expect(closeness(direction, direction)).toBeCloseTo(1, 6);
  });
});

it("centres a vector on its language's mean, or else on the common one", () => {
  const project = projectorOf({ mean: [1, 0], means: { fr: [0, 1] } });
  expect([...project(Float32Array.of(1, 1), 'fr').values]).toEqual([127, 0]);
  expect([...project(Float32Array.of(1, 1), 'am').values]).toEqual([0, 127]);
});

describe('a fitted projection', () => {
  const random = seededRandom(3);
  const noise = (size: number) => (random() - 0.5) * size;
  const newStory = () => Array.from({ length: 16 }, () => noise(1));
  /** The first dimension is the language's, and the second the outlet's style. Both drown the story. */
  const report = (story: number[], lang: string): Sample => ({
    lang,
    vector: Float32Array.from([
      lang === 'en' ? 3 : -3,
      noise(12),
      ...story.map((value) => value + noise(0.3)),
    ]),
  });

  it('brings reports of one story together, across languages and styles', async () => {
    const pairs = Array.from({ length: 300 }, newStory).map((story): [Sample, Sample] => [
      report(story, 'en'),
      report(story, 'fr'),
    ]);
    const project = projectorOf(await fitProjection(pairs.flat(), pairs));
    const cosine = (...[a, b]: Sample[]) => closeness(project(a.vector, a.lang), project(b.vector, b.lang));
    const mean = (read: (story: number[]) => number) =>
      Array.from({ length: 50 }, newStory).reduce((sum, story) => sum + read(story) / 50, 0);
    expect(mean((story) => cosine(report(story, 'en'), report(story, 'fr')))).toBeGreaterThan(0.55);
    expect(Math.abs(mean((story) => cosine(report(story, 'en'), report(newStory(), 'en'))))).toBeLessThan(
      0.15,
    );
  });
});
