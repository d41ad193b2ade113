import { expect, it } from 'vitest';
import { assigned, decided } from '../../test/support/assignments.ts';
import { openDesk } from './fixtures/desk.ts';

async function deskOfOneStory() {
  const desk = await openDesk();
  return async (...records: Parameters<typeof desk.send>) => {
    await desk.send(...records);
    await desk.timeline.drain();
    await desk.timeline.restart();
    return desk.revisions().at(-1);
  };
}

it("gives an event its feeds' tags and countries, as articles come, change and leave", async () => {
  const after = await deskOfOneStory();
  expect(await after(assigned('s', 'a'))).toMatchObject({ tags: [], countries: [] });
  expect(
    await after(
      assigned('s', 'b', { tags: ['wire', 'gulf'], country: 'qa' }),
      assigned('s', 'c', { tags: ['wire'], country: 'France' }),
    ),
  ).toMatchObject({ tags: ['gulf', 'wire'], countries: ['FR', 'QA'], trimmed: false });
  expect(await after(decided('s', { kind: 'removed', articleId: 'b' }))).toMatchObject({
    tags: ['wire'],
    countries: ['FR'],
  });
  expect(await after(assigned('s', 'c', { tags: ['desk'] }))).toMatchObject({
    tags: ['desk'],
    countries: [],
  });
});

it('bounds the tags, and says so', async () => {
  const after = await deskOfOneStory();
  const tags = Array.from({ length: 70 }, (_, n) => `t${100 + n}`);
  expect(
    await after(
      assigned('s', 'a', { tags: tags.slice(35) }),
      assigned('s', 'b', { tags: tags.slice(0, 35) }),
    ),
  ).toMatchObject({
    tags: tags.slice(0, 64),
    trimmed: true,
  });
  expect(await after(decided('s', { kind: 'removed', articleId: 'b' }))).toMatchObject({
    tags: tags.slice(35),
    trimmed: false,
  });
});
