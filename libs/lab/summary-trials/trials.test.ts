import { describe, expect, it } from 'vitest';
import { parseSetup } from './corpus.ts';
import { Corpus, gainsOf, References, ranksOf, scoreSystems, scoresOf } from './index.ts';
import { runTrials } from './run.ts';

const task = { story: 's', lang: 'en' };

/** Four articles, each in three languages, the later the older. */
function parallel(foreign, translate) {
  const corpus = new Corpus(foreign, translate);
  for (const lang of ['en', 'fr', 'cs']) {
    for (const n of [1, 2, 3, 4]) {
      corpus.add({ story: 's', lang }, [
        { text: `${lang}${n}`, lang, articleId: `${lang}${n}`, published: -n },
      ]);
    }
  }
  return corpus;
}

const given = async (corpus, setup) =>
  (await corpus.sentences(task, parseSetup(setup))).map(({ text }) => text).join(' ');

describe('set-ups', () => {
  it.each([
    ['2+0', 'en2 en1'],
    ['ALL + 0', 'en4 en3 en2 en1'],
    ['2+2', 'cs4 cs3 en2 en1'],
    ['10+10', 'en4 cs4 en3 cs3 en2 cs2 en1 cs1'],
  ])('%s gives %s', async (setup, texts) => {
    expect(await given(parallel(['en', 'de', 'cs', 'fr']), setup)).toBe(texts);
  });

  it('translates the other articles of the same language, each once', async () => {
    let calls = 0;
    const corpus = parallel(['es'], async (texts, from, to) => {
      calls++;
      return texts.map((text) => `${text}:${from}>${to}`);
    });
    expect(await given(corpus, '2+2mt')).toBe('en4:en>es en3:en>es en2 en1');
    await given(corpus, '4+4*');
    expect(calls).toBe(4);
  });

  it('stops where a story has no other language', async () => {
    await expect(given(parallel(['de']), '2+2')).rejects.toThrow(
      '2+2 needs a language besides en for story s',
    );
  });

  it.each(['5', '0+5', '5+0*', '5+-1', 'five+5'])('refuses %s', (name) => {
    expect(() => parseSetup(name)).toThrow('is no set-up');
  });
});

it('runs each method under each set-up, and encodes each sentence once', async () => {
  const references = new References();
  references.add(task, 'en1 en2 fr4 other');
  const encoded = [];
  const encode = async (texts) => {
    encoded.push(...texts);
    return texts.map(() => Float32Array.of(1));
  };
  const methods = new Map([
    ['everything', async ({ sentences }) => sentences],
    ['encoded', async ({ sentences, knownVector }) => sentences.filter((one) => knownVector?.(one))],
  ]);
  const setups = ['2+0', '1+1', '2+1'].map(parseSetup);
  const recalls = [];
  const experiment = { corpus: parallel(['fr']), references, tasks: [task], setups, methods, encode };
  for await (const { scores } of runTrials(experiment)) recalls.push(scores['ROUGE-1'].recall);
  expect(recalls).toEqual([0.5, 0, 0.5, 0.5, 0.75, 0.75]);
  expect(encoded).toEqual(['fr4', 'en1', 'en2']);
});

it('scores a story that a system left out as zero, but not a language', () => {
  const references = new References();
  for (const other of [task, { story: 't', lang: 'en' }, { story: 's', lang: 'fr' }])
    references.add(other, 'a b');
  const trials = scoreSystems([{ ...task, system: 'X', text: 'a b' }], references, references.tasks);
  expect(scoresOf(trials).filter(({ metric }) => metric === 'ROUGE-2')).toMatchObject([
    { method: 'X', lang: 'en', stories: 2, recall: 0.5 },
  ]);
});

describe('results', () => {
  const trial = (setup, story, lang, recall) => ({
    method: 'm',
    setup,
    story,
    lang,
    scores: { 'ROUGE-2': { recall } },
  });

  it('pairs summaries for a gain, and takes its error over stories', () => {
    const trials = [
      ...[trial('5+0', 's', 'en', 0.1), trial('5+5', 's', 'en', 0.2)],
      ...[trial('5+0', 's', 'fr', 0.4), trial('5+5', 's', 'fr', 0.7)],
      ...[trial('5+0', 't', 'en', 0.3), trial('5+5', 't', 'en', 0.3)],
      trial('10+10', 's', 'en', 0.9),
    ];
    expect(gainsOf(trials, 'ROUGE-2')).toEqual([
      {
        method: 'm',
        setup: '5+5',
        against: '5+0',
        gain: expect.closeTo(0.1),
        standardError: expect.closeTo(0.1),
      },
    ]);
  });

  it('ranks by languages won, not by the mean', () => {
    const recalls = { steady: [0.2, 0.2, 0.2], erratic: [0.1, 0.1, 0.9] };
    const scores = Object.entries(recalls).flatMap(([method, all]) =>
      all.map((recall, at) => ({ method, lang: `l${at}`, metric: 'ROUGE-2', recall })),
    );
    expect(ranksOf(scores, 'ROUGE-2')).toEqual([
      { method: 'steady', points: 2 },
      { method: 'erratic', points: 1 },
    ]);
  });
});
