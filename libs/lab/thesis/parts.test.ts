// The long numbers here come from networkx.pagerank, numpy.linalg.svd and scipy.optimize.linprog.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pageRankByWmd } from './rankers.ts';
import { pageRank } from './ranking.ts';
import { wordSpace } from './spaces.ts';
import { bagsOfTerms, bagsOfWords } from './terms.ts';
import { Transport } from './transport.ts';

const VECTORS = {
  flood: [1, 0.2, 0],
  river: [0.8, 0.6, 0.1],
  bridge: [0.1, 1, 0.3],
  mayor: [0, 0.3, 1],
  school: [0.4, 0.1, 0.9],
};
const wordVectors = async (words) => words.map((word) => VECTORS[word] && Float32Array.from(VECTORS[word]));
const sentences = [
  ['a', 'Flood, flood and the river.'],
  ['a', 'A river bridge.'],
  ['b', 'The mayor, the bridge, the flood, the zeppelin.'],
  ['b', 'School: mayor to mayor on the flood.'],
].map(([articleId, text]) => ({ articleId, text, lang: 'en' }));

const near = (values, digits = 5) =>
  values.map((value) => (Array.isArray(value) ? near(value, digits) : expect.closeTo(value, digits)));
const rowsOf = (rows) => rows.map((row) => Float32Array.from(row));

describe('PageRank', () => {
  it('ranks a weighted graph that has a dead end', () => {
    const weights = [
      [0, 2, 1, 0, 0],
      [1, 0, 0, 3, 0],
      [0, 0.5, 0, 0.5, 0],
      [0, 0, 0, 0, 0],
      [4, 0, 1, 0, 0],
    ];
    expect(pageRank(rowsOf(weights))).toEqual(near([0.1944, 0.257967, 0.152289, 0.312261, 0.083084]));
  });

  it('gives positive ranks that sum to 1, even with negative weights or no edges', () => {
    const weight = fc.integer({ min: -2, max: 3 });
    const graph = fc.integer({ min: 1, max: 6 }).chain((size) => {
      const exactly = { minLength: size, maxLength: size };
      return fc.array(fc.array(weight, exactly), exactly);
    });
    fc.assert(
      fc.property(graph, (weights) => {
        const ranks = pageRank(rowsOf(weights));
        expect(Math.min(...ranks)).toBeGreaterThan(0);
        expect(ranks.reduce((sum, rank) => sum + rank)).toBeCloseTo(1, 8);
      }),
    );
  });
});

describe('preprocessing', () => {
  it('drops stop words, and joins the forms of a stem', () => {
    const [bag] = bagsOfTerms([{ text: 'The floods were FLOODING the rivers.', lang: 'en' }]);
    expect([...bag].map(([{ stem }, count]) => [stem, count])).toEqual([
      ['flood', 2],
      ['river', 1],
    ]);
  });

  it('looks up the commonest form of a word, then the others, then its stem', async () => {
    const asked = [];
    const bags = bagsOfTerms([{ text: 'flooding floods floods', lang: 'en' }]);
    const [bag] = await bagsOfWords(bags, (words) => {
      asked.push(...words);
      return wordVectors(words);
    });
    expect(asked).toEqual(['floods', 'flooding', 'flood']);
    expect([...bag.values()]).toEqual([3]);
  });
});

describe('sentence vectors', () => {
  it.each([
    ['mean', [0.933333, 0.333333, 0.033333], [0.35, 0.225, 0.725]],
    ['idf', [0.563273, 0.273784, 0.03662], [0.211228, 0.21253, 0.796494]],
    ['tfidf', [0.277861, 0.109282, 0.012207], [0.052807, 0.094331, 0.33645]],
  ])('weighs words by %s', async (weighting, first, last) => {
    const { vectors } = await wordSpace(weighting, wordVectors)(sentences);
    expect([[...vectors[0]], [...vectors[3]]]).toEqual(near([first, last]));
  });

  it('weighs words by SIF, and takes out the first singular vector', async () => {
    const { vectors } = await wordSpace('sif', wordVectors)(sentences);
    const thousandths = [
      [1.764768, -0.500338, -1.375229],
      [-0.31331, 1.325702, -1.399724],
      [-0.704352, 0.401395, 0.280808],
      [-0.400186, -1.639297, 2.641366],
    ];
    expect(vectors.map((vector) => Array.from(vector, (value) => 1000 * value))).toEqual(
      near(thousandths, 4),
    );
  });
});

describe("Word Mover's Distance", () => {
  it('is the optimum of the linear program, and PageRank runs on it', async () => {
    const { similarities, scores } = await pageRankByWmd('mean', wordVectors)(sentences);
    const distances = similarities.map((row, at) => Array.from(row.slice(0, at), (value) => 1 / value - 1));
    expect(distances).toEqual(near([[], [0.675202], [0.72725, 0.511098], [0.902777, 0.845329, 0.431883]]));
    expect(scores).toEqual(near([0.237747, 0.24986, 0.26686, 0.245533]));
  });

  it('moves goods as cheaply as the best of all ways to pair them off', () => {
    const cheapest = ([from, ...others], takers, cost) =>
      from === undefined
        ? 0
        : Math.min(
            ...takers.map((to, at) => cost(from, to) + cheapest(others, takers.toSpliced(at, 1), cost)),
          );
    const ends = [0, 1, 2, 3];
    const goods = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 1, maxLength: 6 });
    const transport = new Transport(ends.length);
    fc.assert(
      fc.property(goods, fc.array(fc.nat(9), { minLength: 16, maxLength: 16 }), (units, costs) => {
        const [suppliers, takers] = [0, 1].map((side) => units.map((unit) => unit[side]));
        const amounts = (side) => ends.map((end) => side.filter((one) => one === end).length);
        transport.costs.set(costs);
        expect(transport.leastCost(amounts(suppliers), amounts(takers))).toBe(
          cheapest(suppliers, takers, (from, to) => costs[from * 4 + to]),
        );
      }),
      { numRuns: 500 },
    );
  });
});
