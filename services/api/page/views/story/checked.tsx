import type { Checked } from '../../../../../libs/news/view/index.ts';
import { Section } from '../../components/controls.tsx';
import { Table } from '../../components/table.tsx';
import { Names } from '../../components/text.tsx';
import { dateAndTime, numeral } from '../../wording.ts';

const COLUMNS = ['Language', 'Articles', 'In full', 'Publishers', 'First report'];

function rowOf({ name, articles, fullTexts = 0, publishers, first, compared, feedsDown }: Checked) {
  const side = (
    <>
      {name}
      {compared && <small>Compared: {compared}</small>}
      {feedsDown.length > 0 && (
        <small class="problem">
          Feeds were down: <Names names={feedsDown} />
        </small>
      )}
    </>
  );
  return [side, ...[articles, fullTexts, publishers].map(numeral), dateAndTime(first.published)];
}

/** What the comparison rests on: "only" means no more than "not in these". */
export function CheckedTable({ checked }: { checked: readonly Checked[] }) {
  return (
    <Section heading="What was checked">
      <Table class="checked" columns={COLUMNS} rows={checked.map(rowOf)} />
      <p class="none">
        “Only” and “not found” speak of these articles, and not of all that was written in a language.
      </p>
    </Section>
  );
}
