import { get, type Parameters, withQuery } from '../../client.ts';
import { Check, FirstFew, Group } from '../../components/controls.tsx';
import { type SubjectKind, subjectPath } from '../../components/subjects.tsx';
import type { Facets as Counts } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { countryName, languageName, numeral, topicName } from '../../wording.ts';
import { listIn, setFilter } from './query.ts';

const SHOWN = 5;

interface FacetProps {
  legend: string;
  name: SubjectKind | 'lang' | 'tag';
  counts: readonly { value: string; count: number }[];
  label(value: string): string;
  /** The subject of the whole page, by which there is nothing to filter. */
  own?: string | undefined;
}

function Facet({ legend, name, counts, label, own }: FacetProps) {
  const chosen = listIn(name);
  const lacking = chosen.filter((value) => !counts.some((each) => each.value === value));
  const items = [
    ...lacking.map((value) => ({ value, count: 0 })),
    ...counts.filter(({ value }) => value !== own),
  ];
  if (items.length === 0) return null;
  const lastChosen = items.findLastIndex(({ value }) => chosen.includes(value));

  function item({ value, count }: FacetProps['counts'][number]) {
    const others = name === 'tag' ? [] : chosen.filter((other) => other !== value);
    const toggle = () => setFilter(name, (chosen.includes(value) ? others : [...others, value]).join());
    return (
      <div key={value} class="facet">
        <Check id={`${name}:${value}`} checked={chosen.includes(value)} toggle={toggle}>
          <bdi>{label(value)}</bdi>
          <small>{numeral(count)}</small>
        </Check>
        {name !== 'lang' && name !== 'tag' && (
          <a href={subjectPath(name, value)} aria-label={`The page of ${label(value)}`} title="Its own page">
            ›
          </a>
        )}
      </div>
    );
  }

  return (
    <Group legend={legend}>
      <FirstFew name={`facet:${name}`} items={items} count={Math.max(SHOWN, lastChosen + 1)}>
        {item}
      </FirstFew>
    </Group>
  );
}

/** A further language widens the list, so languages are counted without their own filter. */
async function countsOf(query: Parameters): Promise<Counts> {
  const [counts, wider] = await Promise.all([
    get<Counts>(withQuery('facets', query)),
    query.lang ? get<Counts>(withQuery('facets', { ...query, lang: '' })) : undefined,
  ]);
  return { ...counts, languages: (wider ?? counts).languages };
}

/** What the list's stories are about, with counts. If they cannot be had, the list says why. */
export function Facets({ query, own }: { query: Parameters; own: string | undefined }) {
  const { answer } = useAnswer(withQuery('facets', query), { ask: () => countsOf(query) });
  const { topics = [], countries = [], entities = [], languages = [], tags = [] } = answer ?? {};
  const nameOf = (id: string) => entities.find((entity) => entity.id === id)?.name ?? id;
  const names = entities.map(({ id, count }) => ({ value: id, count }));
  return (
    <>
      <Facet legend="Topic" name="topic" counts={topics} label={topicName} own={own} />
      <Facet legend="Country" name="place" counts={countries} label={countryName} own={own} />
      <Facet legend="Names" name="entity" counts={names} label={nameOf} own={own} />
      <Facet legend="Language" name="lang" counts={languages} label={languageName} />
      <Facet legend="Feed tag" name="tag" counts={tags} label={String} />
    </>
  );
}
