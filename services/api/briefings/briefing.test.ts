import fc from 'fast-check';
import { expect, it } from 'vitest';
import { briefingSchema, toTime } from '../../../libs/events/index.ts';
import { storiesIn } from '../../../libs/news/briefings/index.ts';
import { quoteOf, type StoryWriter } from '../../../test/support/stories.ts';
import { serveWith } from '../fixtures/served.ts';

const END = Date.parse('2020-05-10T07:00Z');
const at = (hoursBefore: number) => toTime(END - hoursBefore * 3_600_000);
const SPAN = `until=${at(0)}`;

/** Articles of as many publishers, with the ids `ID1`, `ID2` and so on. */
function reports(id: string, count: number, hoursBefore = 1, fields = {}) {
  return Array.from({ length: count }, (_, n) => ({
    ...{ id: `${id}${n + 1}`, title: `Headline on ${id}`, lang: 'en', source: `${id} ${n + 1}` },
    ...{ url: `https://example.org/${id}${n + 1}`, published: at(hoursBefore), ...fields },
  }));
}

const saying = (article: object, text: string) => ({ ...quoteOf(article), text });
const about = (fields: object) => ({
  about: { topic: 'society', routine: false, countries: [], entities: [], ...fields },
});

function figure(kind: string, ...values: [string, object][]) {
  const reported = ([figure, article]: [string, any]) => ({
    ...{ value: Number(figure), articles: 1 },
    reports: [
      { ...saying(article, `Officials count ${figure} dead.`), figure, published: article.published },
    ],
  });
  return { figures: [{ id: 'f', kind, values: values.map(reported) }] };
}

async function briefed(fill: (writer: StoryWriter) => Promise<unknown>) {
  const served = await serveWith(fill);
  const json = async (query = SPAN) => briefingSchema.parse(await served.get(`briefing?${query}`));
  return {
    ...served,
    json,
    told: async (query = SPAN) =>
      (await json(query)).sections.map(({ stories }) => stories.map(({ id, part }) => `${id} ${part}`)),
    markdown: async (query = SPAN) => (await served.request(`/api/v1/briefing?format=md&${query}`)).text(),
  };
}

it("tells the last day of the store's articles, the largest first, without routine and muted stories", async () => {
  const { told, json, post } = await briefed(async (writer) => {
    await writer.write('small', reports('small', 2, 0));
    await writer.write('large', reports('large', 5));
    await writer.write('old', reports('old', 9, 25));
    await writer.write('stars', reports('stars', 9), about({ routine: true }));
    await writer.write('match', reports('match', 9), about({ topic: 'sport' }));
  });
  await post('mutes', { of: 'topic', value: 'sport' });
  await post('mutes', { of: 'outlet', value: 'large 1' });
  expect(await told('')).toEqual([['large new', 'small new']]);
  const briefing = await json('');
  expect(briefing).toMatchObject({ since: at(24), until: at(0) });
  expect(JSON.stringify(briefing)).not.toContain('large 1');
});

it('gives each watch a section, and tells no story twice', async () => {
  const { told, post, markdown, request } = await briefed(async (writer) => {
    await writer.write('both', reports('both', 4, 1, { title: 'Harbour strike spreads' }));
    await writer.write('one', reports('one', 3, 1, { title: 'Harbour is dredged' }));
    await writer.write('other', reports('other', 5));
  });
  for (const query of ['harbour', 'strike', 'volcano']) await post('watches', { name: query, query });
  expect(await told()).toEqual([['one new'], ['both new'], [], ['other new']]);
  expect(await told(`${SPAN}&watch=HARBOUR`)).toEqual([['both new', 'one new']]);
  expect(await markdown()).toContain('Watches with nothing new: volcano.');
  for (const query of ['watch=none', `since=${at(0)}&until=${at(1)}`, 'timeZone=Mars/Olympus'])
    expect((await request(`/api/v1/briefing?${query}`)).status).toBe(400);
});

it('keeps places for what the readers missed and for a figure in dispute', async () => {
  const toll = reports('toll', 3);
  const { told, markdown } = await briefed(async (writer) => {
    for (let n = 0; n < 12; n++) await writer.write(`s${n}`, reports(`s${n}-`, 20 - n));
    await writer.write('abroad', reports('abroad', 3, 1, { lang: 'fr' }));
    await writer.write('toll', toll, figure('disputed', ['12', toll[0]!], ['40', toll[1]!]));
  });
  const [all = []] = await told();
  expect([all.length, ...all.slice(-3)]).toEqual([10, 's7 new', 'abroad missed', 'toll disputed']);
  expect(await markdown()).toMatch(/Figures differ: 12 \(\[toll 1\].*\) or 40/);
});

it('tells only what changed in a story that was known, and nothing from after the span', async () => {
  const [early, late, after] = [
    reports('early', 3, 30),
    reports('late', 2, 2, { lang: 'fr' }),
    reports('after', 4, -2),
  ];
  const claim = (id: string, ...evidence: object[]) => ({
    id,
    status: 'unsure',
    languages: [],
    absentFrom: [],
    evidence,
  });
  const { json } = await briefed((writer) =>
    writer.write('ferry', [...early, ...late, ...after], {
      title: { en: quoteOf(after[0]) },
      claims: [
        claim('old', saying(late[0]!, 'Le ferry a chaviré.'), saying(early[0]!, 'The ferry capsized.')),
        claim('new', saying(late[1]!, 'Le capitaine est arrêté.')),
        claim('future', saying(after[1]!, 'The wreck was raised.')),
      ],
      ...figure('revised', ['12', early[0]!], ['19', late[0]!], ['31', after[0]!]),
    }),
  );
  const [story] = storiesIn(await json());
  expect(story).toMatchObject({
    ...{ part: 'changed', publishers: 5, added: { publishers: 2, articles: 2, languages: ['fr'] } },
    figure: { values: [{ figure: '12' }, { figure: '19' }] },
  });
  expect(story?.quotes[0]?.text).toBe('Le capitaine est arrêté.');
  expect(JSON.stringify(story)).not.toMatch(/after|chaviré/);
});

it('lets no subject take every place', async () => {
  const entities = [{ id: 'orla', name: 'Orla Venn', spellings: [] }];
  const { told } = await briefed(async (writer) => {
    for (const n of [1, 2, 3])
      await writer.write(`vote${n}`, reports(`vote${n}-`, 10 - n), about({ entities }));
    await writer.write('flood', reports('flood', 6));
  });
  expect(await told(`${SPAN}&stories=2`)).toEqual([['vote1 new', 'flood new']]);
});

it('does not call a story missed whose two names lead one that the readers have', async () => {
  const named = (...ids: string[]) => about({ entities: ids.map((id) => ({ id, name: id, spellings: [] })) });
  const { told } = await briefed(async (writer) => {
    await writer.write('talks', reports('talks', 5), named('orla', 'bram'));
    await writer.write('twin', reports('twin', 4, 1, { lang: 'fr' }), named('bram', 'orla'));
    await writer.write('trip', reports('trip', 3, 1, { lang: 'fr' }), named('orla'));
  });
  expect(await told()).toEqual([['talks new', 'twin new', 'trip missed']]);
});

it('marks a translation, sets the original beside it, and keeps feed text as text', async () => {
  const hostile = {
    title: '[Cliquez](http://a.test) <b>ici</b>\n# Titre',
    url: 'javascript:alert(1)',
    source: '**Le Mot**',
  };
  const articles = reports('x', 3, 1, { lang: 'fr', ...hostile });
  const title = { en: { ...quoteOf(articles[0]), translations: { en: 'Click *here*' } } };
  const { markdown } = await briefed((writer) => writer.write('x', articles, { title }));
  const text = await markdown(`${SPAN}&timeZone=Asia/Tokyo`);
  expect(text).toContain('From Sat 9 May 16:00 to Sun 10 May 16:00, Asia/Tokyo time.');
  expect(text).toContain('**[Click \\*here\\*](<http://127.0.0.1:8470/stories/x>)**');
  expect(text).toContain(
    'Machine translation of “\\[Cliquez\\](http\\://a.test) \\<b\\>ici\\</b\\> \\# Titre” — \\*\\*Le Mot\\*\\*, French',
  );
  expect(text).not.toContain('javascript:');
});

it('fits ten stories on two pages, however much they say', async () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{3,8}$/), { minLength: 8, maxLength: 300, size: 'medium' });
  const sentences = fc.sample(words, 300).map((all) => all.join(' '));
  const { markdown, told } = await briefed(async (writer) => {
    for (let n = 0; n < 12; n++) {
      const articles = reports(`s${n}-`, 20).map((article) => ({ ...article, title: sentences.pop() }));
      await writer.write(`s${n}`, articles, { summary: { en: articles.map(quoteOf) } });
    }
  });
  expect((await told())[0]).toHaveLength(10);
  // Two pages of 50 lines of 70 characters.
  expect((await markdown()).replace(/\]\(<[^<>]*>\)|[[*]/g, '').length).toBeLessThan(7000);
});
