import { expect, it } from 'vitest';
import { hoursAgo } from '../../../test/support/stories.ts';
import { serveWith } from '../fixtures/served.ts';

const about = (topic: string, more = {}) => ({ topic, routine: false, countries: [], entities: [], ...more });

async function seriesOf(fill: Parameters<typeof serveWith>[0]) {
  const { api } = await serveWith(fill);
  const all: any[] = await api.newsMetrics.getMetricsAsJSON();
  return (name: string): any[] => all.find((metric) => metric.name === `crosswire_wall_${name}`).values;
}

it("gives a story's summary, age, growth and what one language says alone, and leaves routine ones out", async () => {
  const opened = hoursAgo(5);
  const quote = (text: string, lang = 'en') => ({ text, lang, articleId: 'a1', source: 'The Wire' });
  const evidence = [
    { ...quote('Le permis était retiré.', 'fr'), translations: { en: 'The permit was withdrawn.' } },
  ];
  const series = await seriesOf(async (writer) => {
    await writer.write('stars', ['Your stars today'], { about: about('lifestyle', { routine: true }) });
    const articles = [
      { title: 'Ferry sinks', published: opened, publisher: 'wire' },
      { title: 'Ferry sinks, 3 missing', published: hoursAgo(0.2), publisher: 'wire' },
      { title: 'Un ferry coule', lang: 'fr', published: hoursAgo(0.5) },
    ];
    await writer.write('ferry', articles, {
      about: about('disaster', { countries: ['NO'] }),
      tags: ['Wire, "north"'],
      summary: { en: [quote('Ferry sinks'), quote('Three are missing.')] },
      claims: [{ id: 'c', status: 'only', languages: ['fr'], absentFrom: ['en'], evidence }],
      comparison: { shared: [], only: { fr: ['c'] } },
    });
  });
  const words = { title: 'Ferry sinks', summary: '“Three are missing.” (The Wire)' };
  const filters = { topic: 'disaster', languages: 'en,fr', countries: 'NO', tags: 'wire   north ' };
  expect(series('story_rank')).toMatchObject([
    { value: 1, labels: { story: 'ferry', ...words, ...filters } },
  ]);
  const values = ['publishers', 'new_publishers', 'opened_seconds'].map(
    (name) => series(`story_${name}`)[0].value,
  );
  expect(values).toEqual([2, 1, Date.parse(opened) / 1000]);
  expect(series('story_only')).toMatchObject([
    { labels: { lang: 'fr', quote: '“The permit was withdrawn.” (The Wire, machine translation)' } },
  ]);
  expect(series('choices').map(({ labels }) => labels.choice)).toEqual([
    'en',
    'fr',
    'disaster',
    'NO',
    filters.tags,
  ]);
});

it('has a bounded number of series, with room for the best of a small subject', async () => {
  const series = await seriesOf(async (writer) => {
    await writer.write('comet', [{ title: 'Comet seen', published: hoursAgo(30) }], {
      about: about('science'),
    });
    for (let n = 0; n < 120; n++)
      await writer.write(`s${n}`, ['Vote held'], {
        about: about('politics'),
        tags: n < 55 ? [`tag${n}`] : [],
      });
  });
  expect(series('story_rank')).toHaveLength(100);
  expect(series('story_rank').at(-1).labels.story).toBe('comet');
  expect(series('choices').filter(({ labels }) => labels.filter === 'tag')).toHaveLength(50);
});
