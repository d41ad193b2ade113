import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countWords } from '../../language/text/index.ts';
import {
  chooseLanguage,
  chooseTitle,
  coverage,
  type Sentence,
  type SummaryRequest,
  sentencesOf,
} from './index.ts';

interface Report {
  title?: string;
  text?: string;
  lang?: string;
  hour?: number;
  publisher?: string;
}

function read(...reports: Report[]): Sentence[] {
  return reports.flatMap(({ title = '', text = '', lang = 'en', hour = 0, publisher }, index) => {
    const published = new Date(Date.UTC(2030, 0, 1, hour)).toISOString();
    return sentencesOf({ id: `a${index}`, title, text, lang, published }, publisher ?? `p${index}`);
  });
}

async function summarize(reports: Report[], request: Partial<SummaryRequest> = {}): Promise<string[]> {
  const sentences = read(...reports);
  const chosen = await coverage({ sentences, lang: reports[0].lang ?? 'en', words: 100, ...request });
  return chosen.map(({ text }) => text);
}

const AGROUND = 'A ferry carrying 212 passengers ran aground off Vesna on Tuesday morning.';
const TUGS = 'Two tugs from Port Orlo are expected to reach the ship before dusk.';
const INQUIRY = 'The transport ministry has opened an inquiry into the harbour pilots service.';
const SCENE = 'Gulls circled above the cold grey water as fishermen mended their nets.';

const HEADLINE = 'Ferry carrying 212 passengers aground off Vesna';
/** What follows the opening, where there is room for one sentence. */
async function afterOpening(reports: Report[], request: Partial<SummaryRequest> = {}) {
  const sentences = read({ title: HEADLINE, text: AGROUND }, ...reports);
  const [first, ...rest] = await coverage({
    sentences,
    title: sentences[0],
    lang: 'en',
    words: 26,
    ...request,
  });
  expect(first.text).toBe(AGROUND);
  return rest.map(({ text }) => text);
}

describe('what is chosen', () => {
  it('prefers what several publishers report', async () => {
    const reports = [
      { text: `${SCENE} ${TUGS}` },
      { text: `${INQUIRY} ${TUGS}` },
      { text: `${AGROUND} ${TUGS}` },
    ];
    expect(await afterOpening(reports)).toEqual([TUGS]);
  });

  it("gives one publisher's many articles less say than as many publishers'", async () => {
    const reports = (publisher?: string) => [
      ...Array(4).fill({ text: `${AGROUND} ${TUGS}`, publisher }),
      ...Array(3).fill({ text: `${AGROUND} ${INQUIRY}` }),
    ];
    expect(await afterOpening(reports())).toEqual([TUGS]);
    expect(await afterOpening(reports('Courier'))).toEqual([INQUIRY]);
  });

  it('finds the sentence that sums up a report which opens with a scene', async () => {
    const report = { title: 'Passenger ferry aground near Vesna', text: `${SCENE} ${INQUIRY} ${AGROUND}` };
    expect(await summarize([report], { words: 14 })).toEqual([AGROUND]);
  });

  it('raises the sentence that other languages stress', async () => {
    const french = 'Le ministère des transports a ouvert une enquête.';
    const reports = [
      { text: `${TUGS} ${INQUIRY}` },
      { lang: 'fr', text: french },
      { lang: 'fr', title: french },
    ];
    const knownVector = ({ text }: Sentence) =>
      Float32Array.from([[HEADLINE, AGROUND], [TUGS], [INQUIRY, french]], (texts) =>
        Number(texts.includes(text)),
      );
    expect(await afterOpening(reports)).toEqual([TUGS]);
    expect(await afterOpening(reports, { knownVector })).toEqual([INQUIRY]);
  });

  it('says a thing once, whether in the same words or in others', async () => {
    const reworded = 'On Tuesday morning a ferry ran aground off Vesna, carrying 212 passengers.';
    expect(await summarize([{ text: AGROUND }, { text: reworded }])).toHaveLength(1);
    const paraphrase = 'A boat with hundreds aboard became stuck near the island early this week.';
    const knownVector = () => Float32Array.from([1]);
    expect(await summarize([{ text: AGROUND }, { text: paraphrase }], { knownVector })).toHaveLength(1);
  });

  it('keeps the summary that stands until the news changes', async () => {
    const reports = [{ text: `${AGROUND} ${TUGS}` }, { text: `${AGROUND} ${INQUIRY}` }];
    for (const standing of [TUGS, INQUIRY])
      expect(await afterOpening(reports, { previous: [AGROUND, standing] })).toEqual([standing]);
    const news = [...reports, ...Array(3).fill({ text: INQUIRY })];
    expect(await afterOpening(news, { previous: [AGROUND, TUGS] })).toEqual([INQUIRY]);
  });

  it.each([
    ['zh', '一艘载有212名乘客的渡轮周二上午在维斯纳附近海域搁浅。两艘拖船预计将在傍晚涨潮之前抵达事故现场。'],
    [
      'ja',
      '乗客212人を乗せたフェリーが火曜日の朝に座礁した。2隻のタグボートが夕方までに現場に到着する見込みだ。',
    ],
  ])('counts the words of %s, which has no spaces', async (lang, text) => {
    expect(await summarize([{ lang, text }], { words: 22 })).toHaveLength(1);
    expect(await summarize([{ lang, text }], { words: 50 })).toHaveLength(2);
  });
});

describe('what is left out', () => {
  it.each([
    'Passengers wait on the quay at Vesna on Tuesday (Photo: Harbour Agency).',
    'By Anna Berg and Tomas Ek, Transport Correspondents.',
    'The company said that all the passengers would be offered a refund and...',
    'Subscribe to our newsletter for the latest news from the whole region.',
    '"We felt a bump and then the lights went out all over the ship.',
  ])('%s', async (line) => {
    expect(await summarize([{ text: `${line}\n${AGROUND}` }])).toEqual([AGROUND]);
  });

  it.each([
    'He said that the ferry would be towed to Port Orlo after dark.',
    'However, the ferry cannot be moved until the wind has dropped again.',
    '"The ferry will be towed to Port Orlo after dark," she said.',
    'According to the coast guard, they will be taken to Port Orlo.',
  ])('%s, without the sentence before it', async (line) => {
    const reports = [{ text: `${SCENE} ${line}` }, { text: `${INQUIRY} ${line}` }];
    expect(await summarize(reports, { words: 15 })).not.toContain(line);
    expect(await summarize(reports.slice(0, 1))).toEqual([SCENE, line]);
  });

  it.each(['VESNA (Harbour Agency) - ', 'Port Orlo, Norvane – ', '[Update] '])(
    'the dateline %s',
    async (dateline) => {
      expect(await summarize([{ text: dateline + AGROUND }])).toEqual([AGROUND]);
    },
  );

  it.each(['', 'By '])(
    'a run of 4,000 capitals after "%s", which is no dateline or byline',
    async (start) => {
      expect(
        await summarize([{ text: `${AGROUND}\n${start}${'A'.repeat(4000)} is all that it says here` }]),
      ).toEqual([AGROUND]);
    },
  );
});

it('does not quote a teaser that is about something else than its headline', async () => {
  const text = 'Farmers have been told that the new tax will not affect them.';
  const knownVector = (line: Sentence) => Float32Array.from(line.text === text ? [0, 1] : [1, 0]);
  expect(await afterOpening([{ title: 'Ferry runs aground off Vesna', text }], { knownVector })).toEqual([]);
});

describe('figures', () => {
  const EARLY = 'At least 12 people were killed when a ferry sank off Vesna on Tuesday.';
  const LATE = 'The death toll from the Vesna disaster has risen to 40, officials said.';

  it('lets a later count replace an earlier one, though more reports have that', async () => {
    const reports = [{ text: EARLY }, { text: `${EARLY} ${TUGS}` }, { text: LATE, hour: 5 }];
    expect(await summarize(reports, { words: 15, previous: [EARLY] })).toEqual([LATE]);
    expect(await summarize(reports)).not.toContain(EARLY);
  });

  it('replaces any count that is given again in the same words', async () => {
    const say = (homes: number) =>
      `The storm has left ${homes} homes without power across the north of Norvane.`;
    expect(await summarize([{ text: say(300) }, { text: say(300) }, { text: say(900), hour: 3 }])).toEqual([
      say(900),
    ]);
  });

  it.each([
    ['of another thing', 'Hospitals in Port Orlo are treating 40 injured survivors of the disaster.', 5],
    ['from the same hour', LATE, 0],
    ['whose article gives both', `${LATE} Divers have so far named 12 of the victims.`, 5],
    ['that is lower', LATE.replace('has risen to 40', 'stands at 9'), 5],
  ])('is not moved by a count %s', async (_, text, hour) => {
    expect(await summarize([{ text: EARLY }, { text, hour }])).toContain(EARLY);
  });
});

it('opens with the event, though another report came first, and tells the rest by date', async () => {
  const reports = (gap: number) => [
    { text: INQUIRY },
    ...Array(4).fill({ text: AGROUND, hour: gap }),
    { text: TUGS, hour: 2 * gap },
  ];
  expect(await summarize(reports(24))).toEqual([AGROUND, INQUIRY, TUGS]);
  expect(await summarize(reports(1))).toEqual([AGROUND, INQUIRY, TUGS]);
});

it("quotes the reader's language, or else the one that tells most", () => {
  const sentences = read(
    { title: 'Ferry aground' },
    { lang: 'de', text: AGROUND },
    { lang: 'fr', text: `${AGROUND} ${TUGS}` },
  );
  expect(chooseLanguage(sentences, ['es', 'en'])).toBe('en');
  expect(chooseLanguage(sentences, ['es'])).toBe('fr');
  expect(chooseLanguage(sentences, ['es'], { previous: 'de' })).toBe('de');
});

it('takes for a title the headline most like the others, and not one that teases', () => {
  const titles = [
    'Why did the Vesna ferry run aground?',
    'Ferry runs aground off Vesna',
    'Tugs sent to Vesna as ferry waits for the tide',
  ];
  expect(chooseTitle({ sentences: read(...titles.map((title) => ({ title }))), lang: 'en' }).text).toBe(
    titles[1],
  );
});

it("lets the next day's results outvote the previews, but not one late follow-up", () => {
  const titled = (hour: number, ...titles: string[]) => titles.map((title) => ({ title, hour }));
  const previews = titled(
    0,
    ...['set', 'ready', 'eager', 'due', 'poised', 'keen'].map(
      (word) => `Vesna rowers ${word} to race Orsa crew`,
    ),
  );
  const results = titled(
    30,
    ...['narrowly', 'easily', 'finally'].map((word) => `Vesna ${word} wins regatta trophy`),
  );
  const titleOf = (reports: Report[]) =>
    chooseTitle({ sentences: read(...reports), lang: 'en' }, previews[0]!.title).text;
  expect(titleOf([...previews, results[0]!])).toContain('to race');
  expect(titleOf([...previews, ...results])).toContain('wins');
});

it('quotes verbatim, in the language asked for, once each and within the limit, whatever the text', async () => {
  const piece = fc.oneof(
    fc.constantFrom(AGROUND, TUGS, 'He left.', '12 dead', '40 killed.', '"', '\n', '。', 'VESNA — '),
    fc.string({ unit: 'grapheme' }),
  );
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(' '));
  const report = fc.record({ title: text, text, lang: fc.constantFrom('en', 'zh', 'ar'), hour: fc.nat(50) });
  await fc.assert(
    fc.asyncProperty(
      fc.array(report, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 60 }),
      async (reports, words) => {
        const { lang } = reports[0];
        const chosen = await coverage({ sentences: read(...reports), lang, words });
        for (const { text: quote, articleId } of chosen) {
          const source = reports[Number(articleId.slice(1))];
          expect(source.lang === lang && `${source.title}\n${source.text}`.includes(quote)).toBe(true);
        }
        expect(new Set(chosen.map((sentence) => sentence.text)).size).toBe(chosen.length);
        expect(
          chosen.reduce((sum, sentence) => sum + countWords(sentence.text, lang), 0),
        ).toBeLessThanOrEqual(words);
      },
    ),
  );
});
