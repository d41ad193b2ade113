import { type ClaimView, viewOf } from '../../../../../libs/news/view/index.ts';
import { get, storyPath, withQuery } from '../../client.ts';
import { Disclosure, FirstFew } from '../../components/controls.tsx';
import { Region } from '../../components/region.tsx';
import { Table } from '../../components/table.tsx';
import { Names, Quoted, Source, Words } from '../../components/text.tsx';
import type { FullStory, SideComparison } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { reader } from '../../state/monitor.ts';
import { counted, countryName, dateAndTime, numeral } from '../../wording.ts';

const SHOWN = { shared: 4, only: 3, unsure: 0 };
const SIDES_NAMED = 4;
/** The sentences of a large story may have to be encoded first. */
const LONG_WAIT = 120_000;

type By = SideComparison['by'];

const NOUNS = { country: ['country', 'countries'], outlet: ['outlet', 'outlets'] } as const;

const nameOf = (by: By) => (by === 'country' ? countryName : String);

function SideClaim({ claim, by }: { claim: ClaimView; by: By }) {
  const sides = (claim.sides ?? []).map(nameOf(by));
  const summary = (
    <summary data-stop>
      <span class="said">
        <Words of={claim.lead} />
      </span>
      <span class="attested">
        <cite>
          {claim.status === 'shared' ? (
            <Names names={sides} most={SIDES_NAMED} />
          ) : (
            <Source of={claim.lead} />
          )}
        </cite>
        <span class="opener">{counted(claim.evidence.length, 'quote')}</span>
      </span>
    </summary>
  );
  return (
    <Disclosure name={`${by}:${claim.id}`} class="claim" summary={summary}>
      {() => (
        <>
          <div class="evidence">
            {claim.evidence.map((quote) => (
              <Quoted key={quote.articleId + quote.text} quote={quote} />
            ))}
          </div>
          <p class="verdict">
            Reported in <Names names={sides} />. {claim.lacking.map((lacking) => `Not found in ${lacking}. `)}
          </p>
        </>
      )}
    </Disclosure>
  );
}

function LeftOut({ by, leftOut: { sides, articles, sideless } }: SideComparison) {
  if (articles === 0) return null;
  return (
    <p class="none">
      {counted(articles, 'article was', 'articles were')} not compared.{' '}
      {sideless > 0 && `The ${by} of ${numeral(sideless)} is not known. `}
      {sides.length > 0 && ['There was no room for ', <Names names={sides.map(nameOf(by))} />, '.']}
    </p>
  );
}

function Compared(comparison: SideComparison) {
  const { by, story } = comparison;
  const [one, many] = NOUNS[by];
  if (!story)
    return (
      <p class="none">
        Its articles are not known to be of two {many}, so there is nothing to compare.{' '}
        {by === 'country' && <a href="/feeds">A feed’s country is set with Edit.</a>}
      </p>
    );
  const { columns, checked } = viewOf(story, reader.value, { by: by === 'outlet' ? 'source' : by });
  const column = ({ status, side, heading, claims }: (typeof columns)[number]) => (
    <div key={side ?? status} class={status === 'only' ? 'column' : 'shared'}>
      <h3>
        <bdi>{heading}</bdi>
        {side && (
          <small>{counted(checked.find((read) => read.side === side)?.articles ?? 0, 'article')}</small>
        )}
      </h3>
      <FirstFew name={`${by}:${side ?? status}`} items={claims} count={SHOWN[status]}>
        {(claim) => <SideClaim key={claim.id} claim={claim} by={by} />}
      </FirstFew>
    </div>
  );
  const distinct = columns.filter(({ status }) => status === 'only');
  const rows = checked.map(({ name, articles, first }) => [
    <bdi>{name}</bdi>,
    numeral(articles),
    dateAndTime(first.published),
  ]);
  return (
    <>
      <div class="columns">{distinct.map(column)}</div>
      {distinct.length === 0 && <p class="none">Nothing is known to be reported by only one {one}.</p>}
      {columns.filter(({ status }) => status !== 'only').map(column)}
      <Disclosure
        name={`checked:${by}`}
        summary={<summary class="more">The {counted(rows.length, one, many)} compared</summary>}
      >
        {() => <Table class="checked" columns={['Side', 'Articles', 'First report']} rows={rows} />}
      </Disclosure>
      <LeftOut {...comparison} />
    </>
  );
}

/** The comparison with countries or outlets for sides, which the monitor makes when it is asked. */
export function BySides({ story, by }: { story: FullStory; by: By }) {
  const path = withQuery(`${storyPath(story.id)}/comparison`, { by, reader: reader.value });
  const asked = useAnswer<SideComparison>(`${path} ${story.articles.length}`, {
    ask: () => get(path, LONG_WAIT),
    renews: ({ translating }) => translating === true,
  });
  return (
    <Region asked={asked} isMinor>
      {(comparison) => <Compared {...comparison} />}
    </Region>
  );
}
