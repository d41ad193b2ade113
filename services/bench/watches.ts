import {
  type Article,
  NEWS_TOPICS,
  type StoryPart,
  topics,
  toTime,
  watchKey,
} from '../../libs/events/index.ts';
import { isStopWord, words } from '../../libs/language/text/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { isFrom, type Stage } from '../../libs/stream/index.ts';
import { costOf, type Rows } from './measure.ts';
import { type Rig, replay, withRig } from './rig.ts';

const USUAL_COUNT = 1000;
const PLACES = ['US', 'IR', 'IL', 'UA', 'RU', 'CN', 'IN', 'FR', 'DE', 'BR'];

type Batch = { key: string; value: StoryPart | null }[];

/** Queries of every form, made of the archive's own words so that they match. */
function queriesFor(articles: readonly Article[], count: number): string[] {
  const titles = articles
    .map(({ title = '', lang = 'en' }) =>
      words(title, lang).filter((word) => /^\p{L}{4}[\p{L}\p{M}]*$/u.test(word) && !isStopWord(word, lang)),
    )
    .filter(({ length }) => length >= 3);
  if (titles.length === 0)
    throw new Failure('this pass needs articles with headlines of three words or more');
  return Array.from({ length: count }, (_, n) => {
    const [a, b, c] = titles[Math.floor((n * titles.length) / count)] as string[];
    const [place, topic] = [PLACES[n % PLACES.length], NEWS_TOPICS[n % NEWS_TOPICS.length]];
    const forms = [
      `${a}`,
      `${a} ${c}`,
      `"${a} ${b}"`,
      `${b} OR ${c}`,
      `entity:${a}`,
      `${b} -topic:${topic}`,
      `place:${place} topic:${topic}`,
    ];
    return forms[n % forms.length] as string;
  });
}

/** Keeps the revisions in batches that repeat no key, as the topic keeps only the latest of each. */
function recorder(batches: Batch[]): Stage {
  const keys = new Set<string>();
  return {
    name: 'alerter',
    inputs: [topics.storyParts],
    outputs: [],
    tasks: 'single',
    open: () => ({
      handle(inputs) {
        for (const input of inputs) {
          if (!isFrom(topics.storyParts, input)) continue;
          const key = input.key ?? '';
          if (keys.has(key)) keys.clear();
          if (keys.size === 0) batches.push([]);
          keys.add(key);
          batches.at(-1)?.push({ key, value: input.value });
        }
      },
    }),
  };
}

/** What watches add to a replay. The other stages run once, since their time varies by more than that. */
export async function* watches(job: Rig): Rows {
  const batches: Batch[] = [];
  await job.encoder();
  const others = await costOf(() => replay(job, ['embed', 'cluster', 'summarizer'], recorder(batches)));
  yield { what: 'the other stages', cpuSeconds: others.cpuSeconds };

  const queries = queriesFor(job.articles, job.size ?? USUAL_COUNT);
  const costs: number[] = [];
  // Code that runs for the first time is slower, which is to count against the watches.
  for (const saved of [queries, []]) {
    yield* withRig(job, async function* ({ runtime, start }) {
      const alerting = { saved: toTime(Date.now() - 1), alerts: { to: [], minPublishers: 3 } };
      const entries = saved.map((query, n) => ({
        kind: 'watch' as const,
        name: `w${n}`,
        query,
        ...alerting,
      }));
      await runtime.publish(
        topics.desk,
        entries.map((value) => ({ key: watchKey(value.name), value })),
      );
      const { cpuSeconds } = await costOf(async () => {
        const running = await start(['alerter']);
        await running.drain();
        for (const batch of batches)
          await runtime.publish(topics.storyParts, batch).then(() => running.drain());
      });
      let alerts = 0;
      for await (const _ of runtime.read(topics.alerts, { follow: false })) alerts++;
      costs.push(cpuSeconds);
      yield { what: `the alerter with ${saved.length} watches`, cpuSeconds, alerts };
    });
  }
  const [loaded = 0, plain = 0] = costs;
  yield { what: 'added to the replay', percent: (100 * (loaded - plain)) / (others.cpuSeconds + plain) };
}
