import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Check, Choice, Field, Group, type Options } from '../../components/controls.tsx';
import { parameter } from '../../state/address.ts';
import { overview, readers } from '../../state/monitor.ts';
import { lastVisitHere } from '../../state/visits.ts';
import { countryName, dateAndTime, languageNames } from '../../wording.ts';
import { dayOf, type Edge, edgeOf, FIRST_DAY, isMoment, LAST_DAY } from './days.ts';
import { filtersInUse, setFilter, WIDE } from './query.ts';

const SIZES = ['2', '3', '5', '10'].map((least) => [least, `${least} or more`] as const);

/** It sets `usual`, but an address may have any value, and the label says which. */
function Flag({ name, usual, label }: { name: string; usual: string; label(value: string): string }) {
  const given = parameter(name);
  return (
    <Check checked={given !== ''} toggle={() => setFilter(name, given ? '' : usual)}>
      {label(given || usual)}
    </Check>
  );
}

function sinceLabel(what: string) {
  return (since: string) =>
    `${what} since ${since === lastVisitHere.value || !isMoment(since) ? 'my last visit' : dateAndTime(since)}`;
}

function Select({ label, name, options }: { label: string; name: string; options: Options }) {
  const given = parameter(name);
  const own: Options = !given || options.some(([value]) => value === given) ? [] : [[given, given]];
  if (options.length + own.length === 0) return null;
  const all: Options = [['', 'Any'], ...options, ...own];
  return <Choice label={label} options={all} chosen={given} choose={(value) => setFilter(name, value)} />;
}

function Day({ label, edge }: { label: string; edge: Edge }) {
  const { day, zone } = dayOf(parameter(edge), edge);
  const input = useRef<HTMLInputElement>(null);
  const [isFaulty, setFaulty] = useState(false);
  // Not as a prop, which would be put back under a date that is half typed.
  useLayoutEffect(() => {
    if (input.current && input.current.value !== day) input.current.value = day;
    setFaulty(false);
  }, [day]);

  function onChange({ currentTarget }: Event): void {
    const { value, validity } = currentTarget as HTMLInputElement;
    setFaulty(!validity.valid);
    if (validity.valid) setFilter(edge, value && edgeOf(value, edge));
  }

  return (
    <>
      <Field label={label}>
        <input ref={input} type="date" min={FIRST_DAY} max={LAST_DAY} onChange={onChange} />
      </Field>
      <small role="status">
        {isFaulty ? 'Give a whole date, with a year of four digits.' : zone && `That day in ${zone}`}
      </small>
    </>
  );
}

function useIsWide(): boolean {
  const [isWide, setWide] = useState(WIDE.matches);
  useEffect(() => {
    const note = () => setWide(WIDE.matches);
    WIDE.addEventListener('change', note);
    return () => WIDE.removeEventListener('change', note);
  }, []);
  return isWide;
}

/** Its children are the facets. */
export function Filters({ children }: { children: ComponentChildren }) {
  const countries = Object.keys(overview.value?.countries ?? {})
    .map((code) => [code, countryName(code)] as const)
    .toSorted(([, a], [, b]) => a.localeCompare(b));
  return (
    <details class="filters" open={useIsWide()}>
      <summary class="button">Filters{filtersInUse() > 0 && ` (${filtersInUse()})`}</summary>
      <div>
        <Group legend="Show only">
          <Flag name="changedSince" usual={lastVisitHere.value} label={sinceLabel('Changed')} />
          {parameter('newSince') && <Flag name="newSince" usual="" label={sinceLabel('New')} />}
          {parameter('grownSince') && (
            <Flag name="grownSince" usual="" label={sinceLabel('With new reports')} />
          )}
          <Flag name="minLanguages" usual="2" label={(least) => `In ${least} languages or more`} />
          <Flag
            name="notLang"
            usual={readers.value.join()}
            label={(list) => `Not in ${languageNames(list.split(','))}`}
          />
          {parameter('status') && (
            <Flag name="status" usual="" label={(status) => `Stories that are ${status}`} />
          )}
        </Group>
        {children}
        <Group legend="Also show">
          <Flag name="routine" usual="true" label={() => 'Routine stories'} />
          <Flag name="muted" usual="true" label={() => 'Muted stories'} />
        </Group>
        <Group legend="Coverage">
          <Select label="Publishers" name="minPublishers" options={SIZES} />
          <Select label="Outlets in" name="country" options={countries} />
        </Group>
        <Group legend="Date">
          <Day label="From" edge="since" />
          <Day label="To" edge="until" />
        </Group>
      </div>
    </details>
  );
}
