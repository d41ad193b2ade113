import type { Timeline as Days } from '../shapes.ts';
import { counted, dayName, numeral } from '../wording.ts';
import { AsTable } from './table.tsx';

export const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

interface Props {
  days: Days;
  /** Where a day's bar leads. */
  linkOf?(date: string): string;
}

/** A bar for each day, of the stories that began on it. */
export function Bars({ days, linkOf }: Props) {
  const tallest = Math.max(1, ...days.map(({ stories }) => stories));
  const told = ({ date, stories }: Days[number]) =>
    `${counted(stories, 'new story', 'new stories')} on ${dayName(date)}`;
  const busiest = days.find(({ stories }) => stories === tallest);
  const Bar = linkOf ? 'a' : 'i';
  return (
    <div class="bars" role="img" aria-label={busiest ? `At the most ${told(busiest)}` : 'No new story'}>
      {days.map((day) => (
        <Bar
          key={day.date}
          href={day.stories > 0 ? linkOf?.(day.date) : undefined}
          tabIndex={-1}
          title={told(day)}
          data-some={day.stories > 0 || undefined}
          style={{ '--share': day.stories / tallest }}
        />
      ))}
    </div>
  );
}

export function Timeline({ days, linkOf, name }: Props & { name: string }) {
  const [first, last] = [days[0], days.at(-1)];
  const most = Math.max(...days.map(({ stories }) => stories));
  if (!first || !last || most === 0) return null;
  return (
    <figure class="timeline">
      <Bars days={days} linkOf={linkOf} />
      <figcaption class="axis">
        <span>{dayName(first.date)}</span>
        <span>new stories a day, up to {numeral(most)}</span>
        <span>{dayName(last.date)}</span>
      </figcaption>
      <AsTable
        name={name}
        columns={['Day', 'New stories']}
        rows={days
          .filter(({ stories }) => stories > 0)
          .map(({ date, stories }) => [dayName(date), numeral(stories)])}
      />
    </figure>
  );
}
