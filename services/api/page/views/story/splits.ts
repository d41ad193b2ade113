import { forReader } from '../../../../../libs/news/view/index.ts';
import { storyPath } from '../../client.ts';
import { inLanguage } from '../../components/text.ts';
import { type Child, h } from '../../dom.ts';
import type { FullStory, Relative } from '../../shapes.ts';

/** A part that splits off is published within this time of its articles' leaving. */
const FORMING = 60_000;

/** Whether a story that is yet to be heard of may be a part of this one. */
export function mayHaveSplit({ changes, changedAt }: FullStory): boolean {
  return changes.articlesRemoved.length > 0 && Date.now() - Date.parse(changedAt) < FORMING;
}

/** Links to the story that this one split from, and to those that split from it. */
export function splitLinks({ splits }: FullStory, reader: string): Child {
  function line(label: string, { id, title }: Relative): HTMLElement {
    const quote = forReader(title, reader);
    const link = { href: `/${storyPath(id)}`, 'data-key': `split:${id}` };
    const translation = quote?.translations?.[reader];
    return h(
      'p.byline',
      `${label}: `,
      h('a', link, quote ? h('bdi', inLanguage(quote.lang), quote.text) : id),
      translation && [' (machine translation: ', h('bdi', inLanguage(reader), translation), ')'],
    );
  }
  return [splits.from && line('Split from', splits.from), splits.into.map((part) => line('Split off', part))];
}
