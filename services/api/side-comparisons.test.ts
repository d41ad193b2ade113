import { expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { assigned, RecordingEncoder } from '../../test/support/assignments.ts';
import { openDesk } from '../summarizer/fixtures/desk.ts';
import { openStore, serve } from './fixtures/served.ts';

const SHARED = 'The ferry Aurora sank off Vesna on Monday with 212 people on board.';
const OWN = 'Inspectors had withdrawn the operating permit of its owner Belmar Lines in March.';

/** The API over what the summarizer made of these articles. */
async function serveStory(articles: object[], encoder: RecordingEncoder | null = new RecordingEncoder()) {
  const [desk, store] = [await openDesk(), openStore()];
  await desk.send(
    ...articles.map((given, n) =>
      assigned('s', `a${n}`, { title: 'Ferry Aurora sinks off Vesna', ...given }),
    ),
  );
  await desk.timeline.drain();
  await store.runtime.publish(topics.storyParts, desk.timeline.takeRecords(topics.storyParts));
  return { ...(await serve({ store, encoder: encoder ?? undefined })), encoder };
}

it('compares the countries of a story in one language by their texts, and does so once', async () => {
  const { get, encoder } = await serveStory([
    { country: 'GB', text: SHARED },
    { country: 'India', text: `${SHARED} ${OWN}` },
    { text: SHARED },
  ]);
  const { story, leftOut } = await get('stories/s/comparison?by=country');
  const about = (text: string) => story.claims.find(({ evidence }: any) => evidence[0].text === text);
  expect(about(SHARED)).toMatchObject({ status: 'shared', sides: ['GB', 'IN'] });
  expect(about(OWN)).toMatchObject({ sides: ['IN'], basis: { GB: { teasers: 1 } } });
  expect(leftOut).toEqual({ sides: [], articles: 1, sideless: 1 });

  const calls = encoder!.calls.length;
  await get('stories/s/comparison?by=country');
  expect(encoder!.calls).toHaveLength(calls);
  expect(Object.keys((await get('stories/s/comparison?by=outlet')).story.basis)).toHaveLength(3);
});

it('bounds its work, says what it left out, and calls no cut text a full one', async () => {
  const text = (n: number) =>
    Array.from(
      { length: 40 },
      (_, line) => `Crew ${n} searched bay ${line} for the ferry until dusk on that day.`,
    ).join(' ');
  const { get } = await serveStory(
    Array.from({ length: 30 }, (_, n) => ({ source: `Outlet ${n % 10}`, text: n < 2 ? text(n) : SHARED })),
  );
  const { story, leftOut } = await get('stories/s/comparison?by=outlet');
  expect([story.articles.length, leftOut.articles, leftOut.sides.length]).toEqual([24, 6, 2]);
  expect(JSON.stringify(story.claims)).not.toContain('bay 30');
  expect(story.basis['Outlet 0']).toEqual({ headlines: 0, teasers: 3, fullTexts: 0 });
});

it('needs two sides, and then the model', async () => {
  const { get, request } = await serveStory([{ country: 'GB' }, { country: 'GB' }], null);
  expect(await get('stories/s/comparison')).toEqual({
    by: 'country',
    leftOut: { sides: [], articles: 2, sideless: 0 },
  });
  expect((await request('/api/v1/stories/s/comparison?by=outlet')).status).toBe(503);
});
