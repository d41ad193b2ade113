import fc from 'fast-check';
import { expect, it } from 'vitest';
import { StoryTable } from '../examples/story-table.mjs';
import { type Command, type Story, storyOfPart } from '../libs/events/index.ts';
import { Desk } from '../libs/news/stories/fixtures/desk.ts';
import { article, REPORTS } from '../libs/news/stories/fixtures/news.ts';
import { openDesk } from '../services/summarizer/fixtures/desk.ts';

const TITLES = Object.values(REPORTS).flat();
const step = fc.tuple(
  fc.constantFrom('add', 'add', 'add', 'merge', 'detach', 'undo'),
  fc.nat(99),
  fc.nat(99),
);

it("keeps the example's table true through merges, take-outs and undos, from any start and in any order", async () => {
  const seen = new Set<string | undefined>();
  const steps = fc.array(step, { minLength: 20, maxLength: 30, size: 'max' });
  const property = fc.asyncProperty(
    steps,
    fc.nat(19),
    fc.infiniteStream(fc.nat(99)),
    async (all, start, picks) => {
      const [cluster, summarizer, table] = [new Desk(), await openDesk(), new StoryTable()];
      const events: Story[] = [];
      const bearers = new Map<string, string>();
      for (const [n, [kind, one, other]] of all.entries()) {
        const placed = [...cluster.placed.values()];
        const merged = placed.filter(({ reason }) => reason.how === 'merged');
        const [a, b, c] = [
          placed[one % placed.length],
          placed[other % placed.length],
          merged[one % merged.length],
        ];
        const command = {
          merge: a && b && { kind, storyIds: [a.storyId, b.storyId] },
          detach: a && { kind, storyId: a.storyId, articleId: a.article.id },
          undo: c && { kind, storyId: c.storyId, mergedId: c.reason.from },
        }[kind as string];
        if (command) cluster.clusterer.applyCommand(command as Command);
        else cluster.add(article(`a${n}`, TITLES[one % TITLES.length]!));
        for (const made of cluster.log)
          if (made.kind === 'absorbed') for (const id of made.from) bearers.set(id, made.storyId);
        await summarizer.send(...cluster.log.splice(0).map((made): any => [made.storyId, made]));
        await summarizer.timeline.drain();
        events.push(...summarizer.revisions());
        // The listing is a little later than the offsets that it gives.
        if (n === start - 2) events.length = 0;
        if (n !== start) continue;
        const ids = new Set([...summarizer.parts().keys()].map(storyOfPart));
        for (const id of ids) if (summarizer.whole(id)?.status === 'open') table.take(summarizer.whole(id)!);
      }

      while (events.length > 0) {
        const { id } = events[picks.next().value % events.length]!;
        const [next] = events.splice(
          events.findIndex((story) => story.id === id),
          1,
        );
        seen.add(next!.splitCause).add(next!.status);
        // As if the story were too large to list its articles.
        table.take({ ...next!, trimmed: true, articles: [] });
      }
      const kept = table.current().map(({ id, articleIds }) => [id, [...articleIds].sort()]);
      const truth = cluster.groups().map((ids) => [cluster.storyOf(ids[0]!), ids.sort()]);
      expect(Object.fromEntries(kept)).toEqual(Object.fromEntries(truth));
      for (const [id, bearer] of bearers) expect(table.find(id)?.id).toBe(bearer);
    },
  );
  await fc.assert(property, { numRuns: 8 });
  expect([...seen]).toEqual(expect.arrayContaining(['merged', 'take-out', 'undo']));
});
