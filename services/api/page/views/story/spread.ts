import { type Child, h, svg, withVariable } from '../../dom.ts';
import type { FullStory, PartArticle } from '../../shapes.ts';
import { counted, dateAndTime, duration, languageName, numeral } from '../../wording.ts';

/** More dots than this in a lane would only make a line. */
const MOST_DOTS = 60;

const timeOf = ({ published }: PartArticle) => Date.parse(published);

/** A lane for each language, in the order that they took the story up: its articles so far, over time. */
export function spreadChart({ articles }: FullStory): Child {
  const [first, last] = [articles[0], articles.at(-1)];
  if (!first || !last || first === last) return undefined;
  const [start, length] = [timeOf(first), timeOf(last) - timeOf(first)];
  const lanes = [...new Set(articles.map(({ lang }) => lang))].map((lang) =>
    articles.filter((each) => each.lang === lang),
  );
  const tallest = Math.max(...lanes.map((lane) => lane.length));
  const across = (article: PartArticle) => (length > 0 ? ((timeOf(article) - start) / length) * 100 : 0);

  function lane(own: PartArticle[]): HTMLElement {
    const opener = own[0] as PartArticle;
    const delay = timeOf(opener) - start;
    const steps = own.map((article, index) => `H${across(article)}V${tallest - index - 1}`).join('');
    const dots = own.length > MOST_DOTS ? [opener] : own;
    const dot = (article: PartArticle) =>
      withVariable(
        h('i', { title: `${dateAndTime(article.published)} · ${article.source ?? ''}\n${article.title}` }),
        'at',
        across(article),
      );
    const area = svg('path', { d: `M${across(opener)} ${tallest}${steps}H100V${tallest}Z` });
    const label = `${counted(own.length, 'article')}, from ${dateAndTime(opener.published)}`;
    return h(
      'div.lane',
      h('span', languageName(opener.lang)),
      h('small', delay === 0 ? 'first' : `+${duration(delay)}`),
      h(
        'div.track',
        { role: 'img', 'aria-label': label },
        svg('svg', { viewBox: `0 0 100 ${tallest}`, preserveAspectRatio: 'none' }, area),
        dots.map(dot),
      ),
      h('b', numeral(own.length)),
    );
  }

  const axis = h(
    'p.axis',
    h('span', dateAndTime(start)),
    length > 0 && h('span', dateAndTime(start + length)),
  );
  return h('figure.spread', lanes.map(lane), axis);
}
