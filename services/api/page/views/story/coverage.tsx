import { Section } from '../../components/controls.tsx';
import { AsTable } from '../../components/table.tsx';
import type { PartArticle } from '../../shapes.ts';
import { clockTime, counted, dateAndTime, dayOfTime, delay, languageName, numeral } from '../../wording.ts';
import { periodsOver } from './periods.ts';

const timeOf = ({ published }: PartArticle) => Date.parse(published);

/** A lane for each language, in the order that they took the story up, with its articles in each period. */
export function Coverage({ articles }: { articles: readonly PartArticle[] }) {
  const [first, last] = [articles[0], articles.at(-1)];
  if (!first || !last || first.published === last.published) return null;
  const { name, starts, indexOf } = periodsOver(timeOf(first), timeOf(last));
  const lanes = [...Map.groupBy(articles, ({ lang }) => lang)].map(([lang, own]) => {
    const periods = Map.groupBy(own, (article) => indexOf(timeOf(article)));
    const counts = starts.map((_, index) => periods.get(index)?.length ?? 0);
    return { language: languageName(lang), opener: own[0] as PartArticle, total: own.length, counts };
  });
  const tallest = Math.max(...lanes.flatMap(({ counts }) => counts));
  const isOneDay = dayOfTime(first.published) === dayOfTime(last.published);
  const labelOf = isOneDay ? clockTime : dayOfTime;
  const rows = starts.flatMap((start, index) => {
    const counts = lanes.map((lane) => lane.counts[index] ?? 0);
    return counts.some(Boolean) ? [[dateAndTime(start), ...counts.map(numeral)]] : [];
  });
  return (
    <Section heading="Coverage by language">
      <figure class="spread">
        {lanes.map(({ language, opener, total, counts }) => (
          <div key={language} class="lane">
            <span>{language}</span>
            <small>{delay(timeOf(opener) - timeOf(first))}</small>
            <div
              class="bars"
              role="img"
              aria-label={`${counted(total, 'article')}, from ${dateAndTime(opener.published)}`}
            >
              {counts.map((count, index) => (
                <i
                  data-some={count > 0 || undefined}
                  style={{ '--share': count / tallest }}
                  title={`${counted(count, 'article')} from ${dateAndTime(starts[index] as number)}`}
                />
              ))}
            </div>
            <b>{numeral(total)}</b>
          </div>
        ))}
        <figcaption class="axis">
          <span>{labelOf(first.published)}</span>
          <span>{labelOf(last.published)}</span>
        </figcaption>
      </figure>
      <small>Each bar has the articles of {name}.</small>
      <AsTable name="coverage" columns={['From', ...lanes.map(({ language }) => language)]} rows={rows} />
    </Section>
  );
}
