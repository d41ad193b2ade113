import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memoryState } from '../../stream/state/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { splitClauses } from './clauses.ts';
import { fitClaims } from './fit.ts';
import { open, report, vectorOf } from './fixtures/world.ts';
import { fitLogistic } from './logistic.ts';
import { claimParametersSchema } from './parameters.ts';
import { spaceOf } from './space.ts';
import { counterOf, Frequencies } from './vocabulary.ts';

describe('clauses', () => {
  const first = 'The coast guard called off its search at dusk';
  const second = 'but fishing boats stayed out all through the night.';

  it('cuts where two statements are joined, but not inside a quotation or before a short tail', () => {
    expect(splitClauses(`${first}, ${second}`, 'en')).toEqual([first, second]);
    expect(splitClauses(`"${first}, ${second}"`, 'en')).toHaveLength(1);
    expect(splitClauses(`${first}, but not for long.`, 'en')).toHaveLength(1);
  });

  it('keeps clauses verbatim, and loses no letter', () => {
    const word = fc.constantFrom('ferry', 'sank,', 'but', 'storm;', '"', '渡轮倾覆，', '但', '—', '𠮷');
    const letters = (text: string) => text.replace(/\P{L}/gu, '');
    fc.assert(
      fc.property(
        fc.array(word, { maxLength: 60, size: 'max' }),
        fc.constantFrom('en', 'zh'),
        (words, lang) => {
          const sentence = words.join(' ');
          const clauses = splitClauses(sentence, lang);
          for (const clause of clauses) expect(sentence).toContain(clause);
          expect(letters(clauses.join(''))).toBe(letters(sentence));
        },
      ),
    );
  });
});

it("damps a story's subject, and keeps what two sentences say beyond it", () => {
  const texts = [...'abcdefghijklmnopqrst'].map((fact) => vectorOf(`#ferry#${fact}`));
  const space = spaceOf({ texts, repeats: 2 });
  const unfitted = spaceOf({ texts: [], repeats: 0 });
  expect(dot(unfitted(texts[0]!), unfitted(texts[1]!))).toBeGreaterThan(0.4);
  expect(dot(space(texts[0]!), space(texts[1]!))).toBeLessThan(0.25);
  expect(dot(space(texts[0]!), space(vectorOf('#a')))).toBeGreaterThan(0.8);
});

it('finds a word that is in every article of the stream common', () => {
  const state = memoryState();
  for (let article = 0; article < 50; article++)
    new Frequencies(state).learn('en', ['said', `name${article}`]);
  const rarity = new Frequencies(state).rarityIn('en');
  expect(rarity(counterOf('said'))).toBeLessThan(0.25);
  expect(rarity(counterOf('name7'))).toBeGreaterThan(0.8);
});

it('lets a word that has left the news become rare again', () => {
  const frequencies = new Frequencies(memoryState());
  const rarity = () => frequencies.rarityIn('en')(counterOf('ferry'));
  frequencies.learn('en', ['ferry']);
  expect(rarity()).toBeLessThan(1);
  for (let article = 0; article < 4096; article++) frequencies.learn('en', []);
  expect(rarity()).toBe(1);
});

describe('fitting', () => {
  it('finds the log odds of a table of counts', () => {
    const cell = (input: number, outcome: boolean, count: number) =>
      Array(count).fill({ inputs: [input], outcome });
    const [weight, bias] = fitLogistic(
      [cell(0, true, 1), cell(0, false, 3), cell(1, true, 4), cell(1, false, 1)].flat(),
      1e-9,
    );
    expect(bias).toBeCloseTo(Math.log(1 / 3), 4);
    expect(weight).toBeCloseTo(Math.log(12), 4);
  });

  it('gives a matcher that finds the facts of another story', () => {
    const articles = [report('e', 'en', 'a b c d e f g h'), report('f', 'fr', 'a b c d w x y z')];
    const group = {
      articles,
      agree: (a, b) => a.text[1] === b.text[1],
      isAbsent: ({ text }) => text[1] > 'd',
    };
    const parameters = fitClaims(Array(5).fill(group), vectorOf);
    const { comparison, claims } = open({ parameters }).revise([
      report('g', 'en', 'k l m n'),
      report('h', 'fr', 'k l o p'),
    ]);
    const shared = claims.filter(({ id }) => comparison.shared.includes(id));
    expect(shared.map(({ evidence }) => evidence.map(({ text }) => text[1]).join('')).sort()).toEqual([
      'kk',
      'll',
    ]);
    expect(() => fitClaims([{ ...group, isAbsent: () => false }], vectorOf)).toThrow(
      /lines that only one has/,
    );
  });

  it('keeps the numbers of a first version, whose phrases are now whole statements', () => {
    const weights = { storyCosine: 6, bestPart: 4, lesserCover: 3, greaterCover: 5 };
    const first = { weights, bias: -7, shared: 0.4, absent: 0.05 };
    const parameters = claimParametersSchema.parse({ byMeaning: first, baseline: first });
    expect(parameters.byMeaning.pair).toEqual({ weights: { storyCosine: 18 }, bias: -7 });
    expect(claimParametersSchema.parse(parameters)).toEqual(parameters);
    const { claims } = open({ parameters }).revise([report('e', 'en', 'a b'), report('f', 'fr', 'a c')]);
    expect(claims.map(({ status }) => status).sort()).toEqual(['only', 'only', 'shared']);
  });
});
