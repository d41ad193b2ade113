import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { UsageError } from '../../platform/errors/index.ts';
import { allMethodNames, createMethod, methodName, methodNamed, methodSettings } from './index.ts';
import { candidates, select } from './selection.ts';

const defaults = z.object(methodSettings).parse({});

const AXES = [/flood|crue/, /river|fleuve/, /bridge|pont/, /concert/, /violin|violon/];
const vectorOf = (text) => Float32Array.from(AXES, (axis) => Number(axis.test(text)));
const wordVectors = async (words) =>
  words.map(vectorOf).map((vector) => (vector.some(Boolean) ? vector : undefined));
const vectors = async (sentences) => sentences.map(({ text }) => vectorOf(text));

/** The first text is the title. */
function article(articleId, lang, texts) {
  return texts.map((text, position) => ({ text, lang, articleId, position, words: text.split(' ').length }));
}

async function summarize(name, sentences, words) {
  const method = createMethod(methodNamed(name, defaults), wordVectors);
  return (await method({ sentences, lang: 'en', words, vectors })).map(({ text }) => text);
}

const NAMES = allMethodNames(defaults).filter((name) => name !== 'coverage');

describe('methods', () => {
  const english = article('en', 'en', ['News', 'concert violin', 'flood river']);

  it.each(['pagerank', 'pagerank:mean', 'pagerank:idf', 'pagerank:wmd', 'centroid', 'centroid:encoder'])(
    '%s quotes what another language stresses',
    async (name) => {
      const floods = article('fr', 'fr', ['Titre', 'crue fleuve', 'crue fleuve pont', 'fleuve crue crue']);
      const music = article('fr', 'fr', [
        'Titre',
        'concert violon',
        'violon concert',
        'violon violon concert',
      ]);
      expect(await summarize(name, [...english, ...floods], 2)).toEqual(['flood river']);
      expect(await summarize(name, [...english, ...music], 2)).toEqual(['concert violin']);
    },
  );

  it.each(['textrank', 'lexrank'])('%s quotes the sentence that links the others', async (name) => {
    const story = article('a', 'en', [
      'News',
      'flood violin',
      'river concert',
      'flood river bridge',
      'bridge mayor',
    ]);
    expect(await summarize(name, story, 3)).toEqual(['flood river bridge']);
  });

  it('lead quotes first sentences, and a title where there is nothing else', async () => {
    const story = [
      ...english,
      ...article('b', 'en', ['Bare headline']),
      ...article('c', 'en', ['T', 'x y', 'z z']),
    ];
    expect(await summarize('lead', story, 12)).toEqual([
      'concert violin',
      'flood river',
      'Bare headline',
      'x y',
    ]);
  });

  it('centroid passes over a sentence that says the same again', async () => {
    const story = article('a', 'en', ['News', 'flood river', 'the river flood', 'concert']);
    expect(await summarize('centroid', story, 50)).toEqual(['flood river', 'concert']);
  });

  it.each(NAMES)('%s keeps to the language, the budget and the order, and repeats nothing', async (name) => {
    const word = fc.constantFrom('flood', 'river', 'pont', 'concert', 'the', 'zeppelin', '!');
    const text = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));
    const texts = fc.array(text, { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(texts, texts, fc.integer({ min: 1, max: 20 }), async (own, foreign, words) => {
        const sentences = [...article('fr', 'fr', foreign), ...article('en', 'en', own)];
        const method = createMethod(methodNamed(name, defaults), wordVectors);
        const summary = await method({ sentences, lang: 'en', words, vectors });
        expect(summary).toEqual(sentences.filter((one) => one.lang === 'en' && summary.includes(one)));
        expect(summary.reduce((sum, sentence) => sum + sentence.words, 0)).toBeLessThanOrEqual(words);
        expect(new Set(summary.map((sentence) => sentence.text)).size).toBe(summary.length);
      }),
      { numRuns: 30 },
    );
  });
});

describe('selection', () => {
  it('skips a foreign sentence under strategy a, and takes its counterpart under b', () => {
    const sentences = [...article('en', 'en', ['better', 'counterpart']), ...article('fr', 'fr', ['best'])];
    const ranking = { scores: [2, 1, 3], similarities: [[], [], [0.1, 0.9]] };
    const chosen = (strategy) => select(sentences, ranking, { lang: 'en', words: 1 }, strategy)[0].text;
    expect([chosen('a'), chosen('b')]).toEqual(['better', 'counterpart']);
  });

  it('ranks, of too many sentences, the tops of the articles in each language', () => {
    const sentences = [
      ...article('a', 'fr', ['T', 'a1', 'a2', 'a3']),
      ...article('b', 'fr', ['T', 'b1', 'b2']),
      ...article('c', 'en', ['T', 'c1', 'c2', 'c3']),
    ];
    const kept = (most) => candidates(sentences, most, 'en').map(({ text }) => text);
    expect(kept(4)).toEqual(['a1', 'b1', 'c1', 'c2']);
    expect(kept(1)).toEqual(['c1']);
  });
});

describe('names', () => {
  it('takes choices in any order and letter case', () => {
    expect(methodName(methodNamed('PageRank:B:wmd:idf', defaults))).toBe('pagerank:idf:wmd:b');
  });

  it.each([
    ['page', /no method is named "page"/],
    ['pagerank:idf:sif', /at most one each/],
    ['pagerank:fast', /at most one each/],
    ['lead:b', /lead takes no strategy/],
    ['centroid:wmd', /choose pagerank/],
  ])('refuses %s', (name, message) => {
    expect(() => methodNamed(name, defaults)).toThrow(message);
    expect(() => methodNamed(name, defaults)).toThrow(UsageError);
  });

  it('lists only methods that can use the given files', () => {
    const settings = { ...defaults, wordVectors: { en: 'en.vec' } };
    const names = allMethodNames(settings);
    expect(names.map((name) => methodName(methodNamed(name, settings)))).toEqual(names);
  });
});
