import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { type Parameters, withQuery } from '../client.ts';
import { addressWith, amend } from '../state/address.ts';
import { unfold, unfolded } from '../state/place.ts';
import { numeral } from '../wording.ts';

export type Options = readonly (readonly [value: string, label: string])[];

export function Button(attributes: ButtonHTMLAttributes<HTMLButtonElement>) {
  return <button type="button" class="button" {...attributes} />;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Group({ legend, children }: { legend: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}

/** By its `id` the focus finds it again, should it move. */
export function Check(props: { id?: string; checked: boolean; toggle(): void; children: ComponentChildren }) {
  return (
    <label class="check">
      <input type="checkbox" data-key={props.id} checked={props.checked} onChange={props.toggle} />
      {props.children}
    </label>
  );
}

export function Choice(props: {
  label: string;
  options: Options;
  chosen: string;
  choose(value: string): void;
}) {
  const { label, options, chosen, choose } = props;
  return (
    <Field label={label}>
      <select aria-label={label} value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** Buttons of which one is pressed. They set a parameter of the address, so that a link shows the same. */
export function Tabs({
  parameter,
  options,
  chosen,
}: {
  parameter: string;
  options: Options;
  chosen: string;
}) {
  return (
    <div class="tabs">
      {options.map(([value, label]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === chosen}
          onClick={() => amend(addressWith({ [parameter]: value }))}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function ExportLinks({ path, query }: { path: string; query: Parameters }) {
  return Object.entries({ md: 'Markdown', csv: 'CSV' }).map(([format, label]) => (
    <a key={format} class="button" href={withQuery(`/api/v1/${path}`, { ...query, format })} download>
      {label}
    </a>
  ));
}

interface DisclosureProps {
  /** By which Back finds it open. */
  name: string;
  class?: string;
  summary: ComponentChildren;
  /** Called only when it is open: a large story has thousands of quotes that nobody opens. */
  children(): ComponentChildren;
}

export function Disclosure({ name, summary, children, class: kind }: DisclosureProps) {
  const isOpen = Boolean(unfolded.value[name]);
  return (
    <details class={kind} open={isOpen} onToggle={(event) => unfold(name, Number(event.currentTarget.open))}>
      {summary}
      {isOpen && <div class="disclosed">{children()}</div>}
    </details>
  );
}

interface FirstFewProps<Item> {
  name: string;
  items: readonly Item[];
  count: number;
  children(item: Item): ComponentChildren;
}

/** The first few items, and the others behind a line that counts them. */
export function FirstFew<Item>({ name, items, count, children }: FirstFewProps<Item>) {
  // A line that hid one item would save no room.
  const rest = items.length > count + 1 ? items.slice(count) : [];
  return (
    <>
      {items.slice(0, items.length - rest.length).map(children)}
      {rest.length > 0 && (
        <Disclosure
          name={`more:${name}`}
          summary={
            <summary class="more">
              {count > 0 ? `${numeral(rest.length)} more` : `Show all ${numeral(rest.length)}`}
            </summary>
          }
        >
          {() => rest.map(children)}
        </Disclosure>
      )}
    </>
  );
}

export function Section({ heading, children }: { heading: string; children: ComponentChildren }) {
  return (
    <section class="part" aria-label={heading}>
      <h2 class="rubric">{heading}</h2>
      {children}
    </section>
  );
}
