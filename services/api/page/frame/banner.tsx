import { FirstFew } from '../components/controls.tsx';
import { outOfTouchSince, stalls } from '../state/live.ts';
import { overview, problems } from '../state/monitor.ts';
import { dateAndTime, sentence } from '../wording.ts';

const LINES_SHOWN = 3;
const CATCHING_UP = 'The monitor is still reading its store, so some stories may be missing.';

function linesNow(): string[] {
  if (!overview.value) return [];
  const since = outOfTouchSince.value;
  if (since)
    return [
      `No contact with the monitor since ${dateAndTime(since)}. What you see may be out of date; the page keeps trying.`,
    ];
  return [
    ...new Set([...stalls.value, ...problems.value].map(sentence)),
    ...(overview.value.caughtUp ? [] : [CATCHING_UP]),
  ];
}

/** What is wrong with the monitor, on every view. */
export function Banner() {
  return (
    <div class="banner" role="status">
      <FirstFew name="problems" items={linesNow()} count={LINES_SHOWN}>
        {(line) => <p key={line}>{line}</p>}
      </FirstFew>
    </div>
  );
}
