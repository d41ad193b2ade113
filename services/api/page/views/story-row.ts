import { forReader } from '../../../../libs/news/view/index.ts';
import { storyPath } from '../client.ts';
import { inLanguage, languageTag, sourceOf, timeAgo, wordsOf } from '../components/text.ts';
import { h, joined } from '../dom.ts';
import type { ListedStory } from '../shapes.ts';
import type { Context } from '../view.ts';
import { counted, languageNames, numeral } from '../wording.ts';

export function storyRow(story: ListedStory, { reader, overview: { readers } }: Context, isChanged: boolean) {
  const { id, publishers, languages, articleCount, figureCount, sources } = story;
  const title = forReader(story.title, reader);
  const lead = forReader(story.summary, reader)?.find(({ text }) => text !== title?.text);
  const leadLanguage = lead?.translations?.[reader] ? reader : (lead?.lang ?? reader);
  const isBlindSpot = publishers > 1 && !languages.some((lang) => readers.includes(lang));
  // In one order on every row, so that the eye finds a language.
  const tagged = new Set([...readers.filter((lang) => languages.includes(lang)), ...languages.toSorted()]);
  const link = { href: `/${storyPath(id)}`, 'data-key': id, 'data-stop': true };
  const outlets = joined(
    sources.slice(0, 3).map((source) => h('bdi', source)),
    ', ',
  );
  return h(
    'li.row',
    { 'data-changed': isChanged },
    h('p.reach', h('b', numeral(publishers)), h('small', publishers === 1 ? 'publisher' : 'publishers')),
    h(
      'div',
      h('h2', h('a', link, title ? wordsOf(title, reader) : id)),
      lead &&
        h(
          'p.lead',
          { ...inLanguage(leadLanguage), title: leadLanguage !== lead.lang && lead.text },
          lead.translations?.[reader] ?? lead.text,
          ' ',
          h('cite', joined([sourceOf(lead), leadLanguage !== lead.lang && 'machine translation'])),
        ),
      h(
        'p.facts',
        h(
          'span.tags',
          [...tagged].map((lang) => languageTag(lang, readers.includes(lang) ? 'mine' : 'plain')),
        ),
        isChanged && h('span.flag.fresh', story.revision === 1 ? 'New' : 'Changed'),
        figureCount > 0 && h('span.flag.dispute', 'Figures differ'),
        isBlindSpot && h('span.flag.gap', `Not in ${languageNames(readers)}`),
        h(
          'span',
          joined([
            timeAgo(story.updatedAt),
            articleCount > 1 && counted(articleCount, 'article'),
            outlets.length > 0 && [outlets, sources.length > 3 && ' and others'],
            story.status === 'closed' && 'closed',
            story.foundBy === 'meaning' && h('i', 'found by meaning'),
          ]),
        ),
      ),
    ),
  );
}
