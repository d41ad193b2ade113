import { expect, it } from 'vitest';
import { packVector, unpackVector } from '../../../events/index.ts';
import { Desk, shippedModel } from '../fixtures/desk.ts';
import { article, gibberish, REPORTS, vectorsFor } from '../fixtures/news.ts';

const DAY = 24;
const INQUIRY = [
  'Inquiry into the capsized ferry Maribel opens in Torvik',
  'Torvik opens inquiry into capsized ferry Maribel',
];
const VERDICT = [
  'Captain of the capsized ferry Maribel jailed in Torvik',
  'Torvik court jails captain of capsized ferry Maribel',
];

/** The events of one affair lie near each other. */
function tell(desk: Desk, event: string, titles: string[], hours: number, affair = event): string {
  titles.forEach((title, at) => {
    const [own, common] = [event, affair].map((name) => vectorsFor(name, `${event}${at}`));
    const shared = unpackVector(common.lead);
    const lead = unpackVector(own.lead).map((value, i) => 0.4 * value + 0.6 * shared[i]);
    desk.add(article(`${event}${at}`, title, hours + at), { ...own, lead: packVector(lead) });
  });
  return desk.storyOf(`${event}0`);
}

function passTime(desk: Desk, hours: number) {
  for (let n = 0; n < 6; n++)
    desk.add(article(`other${hours}/${n}`, gibberish(`${hours}/${n}`, 7), hours + n));
}

const linksOf = (desk: Desk) =>
  Object.fromEntries(desk.log.flatMap((one) => (one.kind === 'follows' ? [[one.storyId, one.stories]] : [])));

it('links a story to the closed ones that it follows from, the latest first, and to no others', () => {
  const desk = new Desk();
  const accident = tell(desk, 'ferry', REPORTS.ferry, 0);
  tell(desk, 'bank', REPORTS.bank, 0);
  passTime(desk, 5 * DAY);
  expect(desk.log).toContainEqual(expect.objectContaining({ kind: 'closed', storyId: accident }));
  desk.reopen();
  const inquiry = tell(desk, 'inquiry', INQUIRY, 6 * DAY, 'ferry');
  tell(desk, 'comet', REPORTS.comet, 6 * DAY);
  const verdict = tell(desk, 'verdict', VERDICT, 20 * DAY, 'ferry');
  expect(linksOf(desk)).toEqual({ [inquiry]: [accident], [verdict]: [inquiry, accident] });
});

it('does not link an archive to what came after it', () => {
  const desk = new Desk();
  tell(desk, 'inquiry', INQUIRY, 6 * DAY, 'ferry');
  tell(desk, 'ferry', REPORTS.ferry, 0);
  expect(desk.groups()).toHaveLength(2);
  expect(linksOf(desk)).toEqual({});
});

it('does not link routine reports', () => {
  const place = (...given) => ({
    ...shippedModel.space.place(...given),
    kinds: { roundUp: 0, routine: 0.9 },
  });
  const desk = new Desk({ ...shippedModel, space: { ...shippedModel.space, place } });
  tell(desk, 'ferry', REPORTS.ferry, 0);
  tell(desk, 'inquiry', INQUIRY, 6 * DAY, 'ferry');
  expect(desk.groups()).toHaveLength(2);
  expect(linksOf(desk)).toEqual({});
});

it('keeps nothing of a story that is forgotten, or has expired', () => {
  const desk = new Desk();
  const accident = tell(desk, 'ferry', REPORTS.ferry, 0);
  tell(desk, 'bank', REPORTS.bank, 0);
  desk.clusterer.forget({ kind: 'forget', storyId: accident, articleIds: [], more: false });
  tell(desk, 'inquiry', INQUIRY, 6 * DAY, 'ferry');
  expect(linksOf(desk)).toEqual({});
  expect(desk.rows('storyline-traces')).toHaveLength(2);
  for (const day of [12, 14, 50, 52, 54]) passTime(desk, day * DAY);
  expect(desk.rows('storyline')).toEqual([]);
});
