import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Assignment, storyOfPart, topics } from '../libs/events/index.ts';
import { Newsroom } from '../services/alerter/fixtures/newsroom.ts';
import { openDesk } from '../services/summarizer/fixtures/desk.ts';
import { assigned, decided, regrouped } from './support/assignments.ts';

const step = fc.record({
  kind: fc.constantFrom(
    'open',
    'join',
    'join',
    'join',
    'join',
    'move',
    'take-out',
    'split',
    'split',
    'merge',
  ),
  /** Half of all steps concern the oldest story, so that it grows large. */
  one: fc.oneof(fc.constant(0), fc.nat(50)),
  other: fc.nat(50),
  /** A bit for each article: whether it goes with the part. Often they are the oldest, which caused the alert. */
  part: fc.oneof(fc.constantFrom(0b1111, 0b111111), fc.nat(2 ** 20)),
  pause: fc.boolean(),
  kill: fc.boolean(),
  /** Which stories' next revisions the alerter gets to hear of. */
  heard: fc.array(fc.nat(50), { maxLength: 3 }),
});

type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

/** Makes up what a cluster stage might decide. */
class Grouping {
  readonly stories = new Map<string, string[]>();
  readonly #absorbed = new Map<string, string[]>();
  #count = 0;

  decide({ kind, one, other, part }: Step): [string, Assignment][] {
    const ids = [...this.stories.keys()];
    const [from, to, fresh] = [ids[one % ids.length]!, ids[other % ids.length]!, `n${++this.#count}`];
    const members = this.stories.get(from) ?? [];
    if (kind === 'open' || kind === 'join' || ids.length === 0) {
      const id = kind === 'open' || ids.length === 0 ? fresh : from;
      const articles = [...'ab'].slice(0, 1 + (other % 2)).map((letter) => fresh + letter);
      this.stories.set(id, [...(this.stories.get(id) ?? []), ...articles]);
      return articles.map((article) => assigned(id, article));
    }
    if (kind === 'merge') return from === to ? [] : this.#merge(from, to);
    const leaving =
      kind === 'split' ? members.filter((_, n) => (part >> n) & 1) : [members[part % members.length]!];
    const target = kind === 'move' ? to : fresh;
    if (target === from || leaving.length === 0 || leaving.length === members.length) return [];
    this.stories.set(
      from,
      members.filter((id) => !leaving.includes(id)),
    );
    this.stories.set(target, [...(this.stories.get(target) ?? []), ...leaving]);
    return [
      ...(kind === 'split' ? [decided(target, { kind, from })] : []),
      ...leaving.flatMap((id) => regrouped(from, target, id)),
    ];
  }

  #merge(from: string, into: string): [string, Assignment][] {
    const [members, absorbed] = [this.stories.get(from)!, [from, ...(this.#absorbed.get(from) ?? [])]];
    this.#absorbed.set(into, [...(this.#absorbed.get(into) ?? []), ...absorbed]);
    this.stories.get(into)!.push(...members);
    this.stories.delete(from);
    return [
      decided(from, { kind: 'merged', into }),
      decided(into, { kind: 'absorbed', from: absorbed }),
      ...members.map((id) => assigned(into, id)),
    ];
  }
}

it.each([
  ['in order', false],
  ['each story on a partition that lags', true],
])('alerts for every large story, and for no article twice: %s', async (_, lags) => {
  const seen = { parts: 0, again: 0 };
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 20, maxLength: 50, size: 'max' }),
    async (steps) => {
      // All its stories read alike, so each would be held back as a repeat.
      const [grouping, desk, newsroom] = [
        new Grouping(),
        await openDesk(),
        await Newsroom.of({ alerts: [{ holdBack: false }] }),
      ];
      const unheard: { key: string; value: any }[] = [];
      const [members, told, ids, alerted] = [
        new Set<string>(),
        new Set<string>(),
        new Set<string>(),
        new Set<string>(),
      ];

      async function hearNextRevision(storyId: string) {
        let head: any;
        while (!head) {
          const [{ key, value }] = unheard.splice(
            unheard.findIndex(({ key }) => storyOfPart(key) === storyId),
            1,
          ) as any;
          await newsroom.timeline.send(topics.storyParts, [key, value]);
          if (value?.kind === 'head') head = value.story;
          else if (value?.kind === 'article') members.add(key);
          else members.delete(key);
        }
        const articles = [...members]
          .filter((key) => storyOfPart(key) === storyId)
          .map((key) => key.split('/')[2]!);
        for (const { id, subject } of newsroom.timeline.take(topics.alerts)) {
          expect([subject, ids.has(id), articles.filter((article) => told.has(article))]).toEqual([
            storyId,
            false,
            [],
          ]);
          if (head.splitFrom) seen.parts++;
          if (alerted.has(subject)) seen.again++;
          ids.add(id);
          alerted.add(subject);
          for (const article of articles) told.add(article);
        }
      }
      async function hear(picks: number[], toTheEnd: boolean) {
        unheard.push(...desk.timeline.takeRecords(topics.storyParts));
        for (let n = 0; unheard.length > 0 && (toTheEnd || n < picks.length); n++)
          await hearNextRevision(
            storyOfPart(unheard[lags ? (picks[n] ?? unheard.length - 1) % unheard.length : 0]!.key),
          );
      }

      for (const next of steps) {
        await desk.send(...grouping.decide(next));
        if (next.pause) await desk.timeline.wait(10_000);
        await hear(next.heard, false);
        if (next.kill) await Promise.all([desk.timeline.restart(), newsroom.restart()]);
      }
      await desk.timeline.drain();
      await hear([], true);
      await desk.send(...[...grouping.stories.keys()].map((id) => decided(id, { kind: 'closed' })));
      await hear([], true);

      for (const [id, articles] of grouping.stories) {
        const heard = [...members].filter((key) => storyOfPart(key) === id).map((key) => key.split('/')[2]);
        expect(heard.sort()).toEqual(articles.toSorted());
        if (articles.length >= 3)
          expect(
            articles.some((article) => told.has(article)),
            id,
          ).toBe(true);
      }
    },
  );
  await fc.assert(property, { numRuns: 15 });
  expect(Object.values(seen)).not.toContain(0);
});
