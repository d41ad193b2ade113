import { describe, expect, it } from 'vitest';
import { topics, toTime } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { Newsroom } from './fixtures/newsroom.ts';

const named = (ids: string, fields = {}) => [...ids].map((id) => ({ id, ...fields }));

function figures(...counts: [count: number, articleId: string][]) {
  const values = counts.map(([value, articleId]) => ({
    value,
    articles: 1,
    reports: [
      {
        text: `${value} dead`,
        lang: 'en',
        articleId,
        source: 'Ledger',
        figure: `${value}`,
        published: toTime(0),
      },
    ],
  }));
  return { figures: [{ id: 'f', kind: 'revised', values }] };
}

/** One rule asks for follow-ups, and the other does not. Both have fired for `s`. */
async function told(fields = {}) {
  const desk = await startReceiver();
  const newsroom = await Newsroom.of({
    alerts: [{ followUps: ['merge', 'split', 'figure'], to: ['desk'] }, { name: 'plain' }],
    destinations: { desk: { type: 'webhook', url: desk.url } },
  });
  await newsroom.revise('s', figures([5, 'a'], [8, 'b']), named('abc', fields));
  const [first] = newsroom.timeline.take(topics.alerts);
  await newsroom.restart();
  return { newsroom, desk, of: first!.id };
}

describe('follow-ups', () => {
  it.each([
    ['s', 'other', 'end', 'grow'],
    ['other', 's', 'grow', 'end'],
  ] as const)('tell once that %s has merged into %s', async (absorbed, survivor, first, second) => {
    const { newsroom, of } = await told();
    await newsroom.report('other', {});
    const merge = newsroom.merge(absorbed, survivor);
    await merge[first]();
    await merge[second]();
    await newsroom.restart();
    await newsroom.revise(survivor, { mergedFrom: [absorbed] }, [{}]);
    expect(newsroom.alerts()).toMatchObject([
      { rule: 'new-story', storyId: survivor, followUp: { kind: 'merge', of } },
    ]);
  });

  it('tell a split once, whichever part has what caused the alert', async () => {
    const { newsroom, of } = await told();
    await newsroom.report('s', ...named('de'));
    await newsroom.move('s', 'one', ...'de').grow();
    const { shrink, grow } = newsroom.move('s', 'two', ...'abc');
    await shrink().then(grow);
    await newsroom.revise('two', { splitFrom: 's' });
    const expected = ['one', 'two'].map((storyId) => ({ storyId, followUp: { kind: 'split', of } }));
    expect(newsroom.alerts()).toMatchObject(expected);
  });

  it('tell each new value of a figure once, with its sentence, under an id of its own', async () => {
    const { newsroom, desk } = await told();
    await newsroom.revise('s', figures([5, 'a'], [8, 'b']), [{}]);
    await newsroom.revise('s', figures([8, 'b'], [12, 'x']), named('x'));
    await newsroom.revise('s', {});
    await newsroom.revise('s', figures([8, 'b'], [12, 'x']));
    await newsroom.revise('s', figures([12, 'x'], [1400, 'y']), named('y'));
    expect(newsroom.alerts().map(({ reason, summary }) => [reason, summary![0]!.text])).toEqual([
      ['A figure has changed from 8 (Ledger) to 12 (Ledger).', '12 dead'],
      ['A figure has changed from 12 (Ledger) to 1,400 (Ledger).', '1400 dead'],
    ]);
    await newsroom.jump(0);
    expect(new Set(desk.posts.map(({ headers }) => headers['webhook-id'])).size).toBe(3);
  });

  it('tell nothing of a story that had not alerted', async () => {
    const { newsroom } = await told();
    await newsroom.report('t', {}, {});
    await newsroom.report('u', {});
    await newsroom.merge('u', 't').grow();
    expect(newsroom.alerts().map(({ followUp }) => followUp)).toEqual([undefined, undefined]);
  });

  it('go to no destination that was spared the alert', async () => {
    const { newsroom, desk } = await told({ backfill: true });
    await newsroom.revise('s', figures([8, 'b'], [12, 'x']), named('x'));
    await newsroom.jump(0);
    expect(desk.posts.map(({ body }) => JSON.parse(body).data.followUp)).toEqual([undefined]);
  });
});
