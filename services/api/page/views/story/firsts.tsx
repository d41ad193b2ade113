import { FirstFew, Section } from '../../components/controls.tsx';
import { LanguageTag, Source } from '../../components/text.tsx';
import type { PartArticle } from '../../shapes.ts';
import { dateAndTime, delay } from '../../wording.ts';

const OUTLETS_SHOWN = 5;

/** Each outlet's first article, and how long after the very first it came. */
export function Firsts({ articles }: { articles: readonly PartArticle[] }) {
  const outlets = Map.groupBy(articles, ({ source, publisher }) => source ?? publisher);
  const firsts = [...outlets.values()].map(([first]) => first as PartArticle);
  const after = (article?: PartArticle) =>
    Date.parse(article?.published ?? '') - Date.parse(firsts[0]?.published ?? '');
  if (!(after(firsts.at(-1)) > 0)) return null;
  // The bars are scaled to the leaders, whose minutes a straggler's days would flatten.
  const scale = after(firsts.slice(0, OUTLETS_SHOWN + 1).at(-1)) || 1;
  return (
    <Section heading="Who had it first">
      <FirstFew name="firsts" items={firsts} count={OUTLETS_SHOWN}>
        {(article) => (
          <p key={article.id} class="first" title={dateAndTime(article.published)}>
            <LanguageTag lang={article.lang} />
            <span>
              <Source of={article} />
              {article.reason.copyOf && <small> a copy</small>}
            </span>
            <i
              style={{ '--share': Math.min(1, after(article) / scale) }}
              data-beyond={after(article) > scale || undefined}
            />
            <small>{delay(after(article))}</small>
          </p>
        )}
      </FirstFew>
      <small>By the times that the outlets give.</small>
    </Section>
  );
}
