import { firstFew } from '../../components/controls.ts';
import { externalLink, inLanguage, languageTag, translationOf } from '../../components/text.ts';
import { type Child, h, joined } from '../../dom.ts';
import type { FullStory, PartArticle } from '../../shapes.ts';
import { countryName, dateAndTime } from '../../wording.ts';
import { askToTakeOut } from './corrections.ts';

const ARTICLES_SHOWN = 15;

function whyHere({ reason: { how, match } }: PartArticle): string {
  const likelihood = match && `${Math.min(99, Math.round(match.probability * 100))}% match`;
  if (how === 'regrouped') return ['moved here from another story', likelihood ?? []].flat().join(', ');
  if (likelihood) return likelihood;
  return {
    opened: 'opened the story',
    joined: '',
    merged: 'merged in by an analyst',
    moved: 'moved here by an analyst',
  }[how];
}

/** The latest first, each with why it is here, and the means to say that it should not be. */
export function articleList(story: FullStory, reader: string): Child {
  const sources = new Map(story.articles.map(({ id, source }) => [id, source]));
  const canTakeOut = story.status === 'open' && story.articles.length > 1;

  function item(article: FullStory['articles'][number]): HTMLElement {
    const { id, title, lang, url, source, country, published, reason } = article;
    const facts = joined([
      source && h('bdi', source),
      country && countryName(country),
      dateAndTime(published),
      whyHere(article),
      reason.copyOf && ['a copy of ', h('bdi', sources.get(reason.copyOf) ?? 'another')],
    ]);
    const takeOut = {
      'data-key': `out:${id}`,
      'aria-label': `Take out: ${title}`,
      onclick: () => askToTakeOut(story, article),
    };
    return h(
      'div.article',
      languageTag(lang),
      h(
        'div',
        h('p.words', inLanguage(lang), externalLink(url, title || 'Untitled')),
        translationOf(article, reader),
        h('small', facts),
      ),
      canTakeOut && h('button.plain', takeOut, 'Take out'),
    );
  }

  return firstFew('articles', story.articles.toReversed(), ARTICLES_SHOWN, item);
}
