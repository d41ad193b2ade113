import type { ComponentChildren } from 'preact';
import { Disclosure } from './controls.tsx';

interface Props {
  class?: string;
  columns: readonly string[];
  /** The first cell of each names it. */
  rows: readonly (readonly ComponentChildren[])[];
}

export function Table({ class: kind, columns, rows }: Props) {
  return (
    <div class="scrolls">
      <table class={kind}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The numbers of a picture. */
export function AsTable({ name, ...table }: Props & { name: string }) {
  return (
    <Disclosure name={`table:${name}`} summary={<summary class="more">As a table</summary>}>
      {() => <Table class="numbers" {...table} />}
    </Disclosure>
  );
}
