import { expect, it } from 'vitest';
import { seededRandom } from '../../news/stories/index.ts';
import { fitProbedScorer } from './probed-scorer.ts';

it('finds the weights that the examples were made with, of features and of a vector', () => {
  const random = seededRandom(1);
  const examples = Array.from({ length: 3000 }, () => {
    const [age, noise, vector] = [10 + 4 * random(), random(), Float32Array.of(random(), random())];
    const odds = 5 - 0.5 * age + 2 * vector[1];
    return { features: { age, noise }, vector, byMeaning: true, target: 1 / (1 + Math.exp(-odds)) };
  });
  const near = (value: number) => expect.closeTo(value, 1);
  expect(fitProbedScorer(examples, 0.1)).toEqual({
    weights: { age: near(-0.5), noise: near(0) },
    bias: expect.closeTo(5, 0),
    probe: [near(0), near(2)],
  });
  expect(fitProbedScorer(examples).probe).toBeUndefined();
});
