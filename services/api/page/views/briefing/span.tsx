import { Choice, type Options } from '../../components/controls.tsx';
import type { SentList, StoryPage } from '../../shapes.ts';
import { addressWith, navigate, parameter } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { lastVisit } from '../../state/visits.ts';
import { dateAndTime } from '../../wording.ts';
import { isMoment } from '../list/days.ts';

const DAY = 86_400_000;
const SPANS = [
  [3, 'The last 3 days'],
  [7, 'The last week'],
] as const;

/** Each choice is a moment or a sent briefing, so that a link gives the same one. */
export function Span({ sent }: { sent: SentList['items'] }) {
  // As "the last day" does, they end at the latest news, whichever briefing is shown.
  const latest = useAnswer<StoryPage>('stories?sort=latest&limit=1', { renews: () => false }).answer
    ?.items[0];
  const spans = (end: number) =>
    SPANS.map(([days, label]) => [`since=${new Date(end - days * DAY).toJSON()}`, label] as const);
  const offered: Options = [
    ['', 'The last day'],
    [`since=${lastVisit.value}`, 'Since my last visit'],
    ...(latest ? spans(Date.parse(latest.updatedAt)) : []),
    ...sent.map(({ id, time }) => [`sent=${id}`, `As sent on ${dateAndTime(time)}`] as const),
  ];
  const name = ['sent', 'since', 'until'].find(parameter);
  const chosen = name ? `${name}=${parameter(name)}` : '';
  const isSince = name === 'since' && isMoment(parameter(name)) && !parameter('until');
  const own: Options = offered.some(([value]) => value === chosen)
    ? []
    : [[chosen, isSince ? `Since ${dateAndTime(parameter(name))}` : 'As the link says']];
  function choose(choice: string): void {
    const [key = '', value = ''] = choice.split('=');
    navigate(addressWith({ sent: '', since: '', until: '', [key]: value }));
  }
  return <Choice label="Time" options={[...offered, ...own]} chosen={chosen} choose={choose} />;
}
