import { expect, it } from 'vitest';
import { describeWithModel } from '../../test/support/model.ts';
import { compare, summarize } from './index.ts';

const report = (id: string, lang: string, title: string, text = '', hour = 8) => {
  return { id, lang, title, text, source: id, published: new Date(Date.UTC(2030, 0, 1, hour)).toISOString() };
};
const SANK = 'A passenger ferry sank in a storm off the island of Vesna on Tuesday, the coast guard said.';
const INQUIRY = 'Prosecutors have arrested the captain, whose licence expired in March.';
const ENGLISH = [
  report(
    'en1',
    'en',
    'Passenger ferry sinks in storm off Vesna',
    `${SANK} Get our morning briefing in your inbox every day.`,
  ),
  report('en2', 'en', 'What do we know about the Vesna ferry?', INQUIRY),
  report(
    'en3',
    'en',
    'Ferry goes down near Vesna island',
    'A boat carrying travellers went down in bad weather near Vesna, officials said.',
  ),
];
const FOREIGN = [
  report(
    'fr1',
    'fr',
    'Un ferry coule au large de Vesna',
    'Un ferry a coulé mardi dans une tempête au large de Vesna.',
  ),
  report('fr2', 'fr', 'Naufrage d’un ferry près de l’île de Vesna'),
  report(
    'de',
    'de',
    'Fähre sinkt im Sturm vor Vesna',
    'Vor der Insel Vesna ist am Dienstag eine Fähre gesunken.',
  ),
  report('es', 'es', 'Un ferri se hunde frente a la isla de Vesna'),
];
const STRAY = report(
  'stray',
  'en',
  'Central bank raises interest rates again',
  'The central bank of Norvane raised its main rate to fight inflation.',
);

describeWithModel('what is quoted', () => {
  it("is never a stray, though it is the only article in the reader's language", async () => {
    const { title, summary, articles } = await compare([...FOREIGN, STRAY]);
    expect(articles.map(({ id }) => id)).toContain('stray');
    expect([title.en, ...summary.en].map(({ articleId }) => articleId)).not.toContain('stray');
  });

  it.each([
    ['one language', ENGLISH],
    ['several', [...ENGLISH, ...FOREIGN]],
  ])('is the event and then what adds to it, in %s', async (_, articles) => {
    const { title, summary } = await summarize([...articles, STRAY]);
    expect(title.en.articleId).toMatch(/en[13]/);
    expect(summary.en.map(({ text }) => text)).toEqual([SANK, INQUIRY]);
  });

  it('has no toll in its title that another language has revised', async () => {
    const { title } = await summarize([
      report('early', 'en', 'Ferry sinks in storm off Vesna, 12 dead'),
      report('plain', 'en', 'Ferry goes down near Vesna island'),
      report('late', 'fr', 'Un ferry coule au large de Vesna : 40 morts', '', 14),
    ]);
    expect(title.en.articleId).toBe('plain');
  });
});
