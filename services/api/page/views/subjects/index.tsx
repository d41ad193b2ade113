import { useState } from 'preact/hooks';
import { withQuery } from '../../client.ts';
import { FirstFew, Section } from '../../components/controls.tsx';
import { Region, useTitle } from '../../components/region.tsx';
import { type SubjectKind, subjectPath } from '../../components/subjects.tsx';
import type { CountedEntity, Facets, Page } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { usePaused } from '../../state/typing.ts';
import { counted, countryName, numeral, topicName } from '../../wording.ts';

const SHOWN = 20;
/** More than there are countries. */
const MOST_LISTED = '300';
const LONGEST_NAME = 200;

type Item = { id: string; name: string; count: number };

/** Subjects with a bar for their stories. */
function Ranking({ kind, items }: { kind: SubjectKind; items: readonly Item[] }) {
  if (items.length === 0) return <p class="none">None is found.</p>;
  const most = Math.max(...items.map(({ count }) => count));
  return (
    <FirstFew name={kind} items={items} count={SHOWN}>
      {({ id, name, count }) => (
        <a key={id} class="ranked" href={subjectPath(kind, id)} style={{ '--share': count / most }} data-stop>
          <bdi>{name}</bdi>
          <small>{numeral(count)}</small>
        </a>
      )}
    </FirstFew>
  );
}

function FoundNames({ q }: { q: string }) {
  return (
    <Region asked={useAnswer<Page<CountedEntity>>(withQuery('entities', { q }))} isMinor>
      {({ items }) => <Ranking kind="entity" items={items} />}
    </Region>
  );
}

function Rankings({ topics, countries, entities }: Facets) {
  const [text, setText] = useState('');
  const q = usePaused(text.trim());
  const named = (counts: Facets['topics'], nameOf: (id: string) => string) =>
    counts.map(({ value, count }) => ({ id: value, name: nameOf(value), count }));
  return (
    <div class="thirds">
      <Section heading="Topics">
        <Ranking kind="topic" items={named(topics, topicName)} />
      </Section>
      <Section heading="Countries">
        <Ranking kind="place" items={named(countries, countryName)} />
      </Section>
      <Section heading="People and organisations">
        <input
          type="search"
          dir="auto"
          maxLength={LONGEST_NAME}
          aria-label="Find a name"
          placeholder="Find a name, in any script"
          onInput={(event) => setText(event.currentTarget.value)}
        />
        {q ? <FoundNames q={q} /> : <Ranking kind="entity" items={entities} />}
      </Section>
    </div>
  );
}

export function SubjectIndex() {
  useTitle('Subjects');
  const asked = useAnswer<Facets>(
    withQuery('facets', { routine: 'false', muted: 'false', limit: MOST_LISTED }),
  );
  return (
    <>
      <header class="heading">
        <h1>Subjects</h1>
        <p class="tally">
          {asked.answer && `What ${counted(asked.answer.total, 'story is', 'stories are')} about`}
        </p>
      </header>
      <Region asked={asked}>{(facets) => <Rankings {...facets} />}</Region>
    </>
  );
}
