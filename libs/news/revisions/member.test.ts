import { expect, it } from 'vitest';
import type { CompleteArticle } from '../../events/index.ts';
import { memoryState } from '../../stream/state/index.ts';
import { StoryDraft } from './draft.ts';
import { corrected, memberOf, quoteOf } from './member.ts';
import { offerToSample } from './sample.ts';

const AGROUND = 'A ferry ran aground off Vesna on Tuesday.';
const TUGS = 'Two tugs are on their way.';

function article(id: string, minute: number, more: Partial<CompleteArticle> = {}): CompleteArticle {
  const published = new Date(Date.UTC(2030, 0, 1, 12, minute)).toISOString();
  return {
    id,
    title: 'Ferry aground',
    text: '',
    lang: 'en',
    published,
    seen: published,
    backfill: false,
    ...more,
  };
}

const member = (given: CompleteArticle) =>
  memberOf({ article: given, publisher: given.id, reason: { how: 'joined' }, degraded: false });

it("keeps a page's text through a correction that has only a teaser, but not through a new page", () => {
  const page = member(article('a', 0, { text: AGROUND, textFrom: 'page' }));
  const textsAfter = (textFrom: 'teaser' | 'page') =>
    corrected(page, article('a', 9, { title: 'Tugs sent', text: TUGS, textFrom })).sentences.map(
      ([text]) => text,
    );
  expect(textsAfter('teaser')).toEqual(['Tugs sent', AGROUND]);
  expect(textsAfter('page')).toEqual(['Tugs sent', TUGS]);
});

it('samples an article that is quoted, though it has less text than any other', () => {
  const headline = member(article('headline', 0));
  const sampled = (title = {}) => {
    const draft = new StoryDraft(memoryState(), 's');
    draft.head.shown = { title, summary: {}, languages: ['en'], digest: '' };
    offerToSample(draft, headline, 8);
    for (let n = 1; n < 20; n++) offerToSample(draft, member(article(`${n}`, n, { text: AGROUND })), 8);
    return draft.head.sample.en.map(({ id }) => id);
  };
  expect(sampled()).toHaveLength(8);
  expect(sampled()).not.toContain('headline');
  expect(sampled({ en: quoteOf('Ferry aground', headline) })).toContain('headline');
});
