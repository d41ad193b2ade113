import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { articleId, topics } from '../../libs/events/index.ts';
import { scoreGrouping } from '../../libs/lab/story-trials/index.ts';
import { splitSentences } from '../../libs/language/text/index.ts';
import { openTranslator } from '../../libs/models/translators/index.ts';
import { completeArticle } from '../../libs/news/articles/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { folderSize } from '../monitor/index.ts';
import type { ServiceName } from '../monitor/services.ts';
import { readStories } from '../monitor/stored-stories.ts';
import { checkWith } from '../monitor/translation.ts';
import { costOf, cpuMs, quantile, type Rows } from './measure.ts';
import { asReplayed, type Rig, STAGES, withRig } from './rig.ts';

const SAMPLE_EVERY = 250;
/** How long articles arrive for while the delay is measured, in seconds. */
const DURATION = 30;
/** The most articles that the monitor has seen before those. */
const EARLIER = 200;

export const clustering = (rig: Rig) => together(rig, 'clustering', ['embed', 'cluster']);
export const pipeline = (rig: Rig) => together(rig, 'pipeline', STAGES);

/** The stages side by side, as in a replay. `tenths` says when each tenth of the articles had been clustered, in seconds. */
async function* together(rig: Rig, what: string, names: readonly ServiceName[]): Rows {
  const running = await rig.start(names);
  const start = performance.now();
  const tenths: number[] = [];
  const timer = setInterval(async () => {
    const handled = (await running.status()).find(({ name }) => name === 'cluster')?.handled ?? 0;
    const reached = Math.min(9, Math.floor((handled * 10) / rig.articles.length));
    while (tenths.length < reached) tenths.push((performance.now() - start) / 1000);
  }, SAMPLE_EVERY);
  const work = () => rig.publish(rig.articles.map(asReplayed)).then(() => running.drain());
  const cost = await costOf(work).finally(() => clearInterval(timer));
  yield { what, ...cost, storeBytes: folderSize(rig.folder), tenths };
}

/** Each stage alone on all that the one before it wrote, so that the process's time is that stage's. */
export async function* stages(rig: Rig): Rows {
  await rig.publish(rig.articles.map(asReplayed));
  for (const stage of STAGES) {
    const running = await rig.start([stage]);
    yield { what: stage, ...(await costOf(() => running.drain())) };
    await running.stop();
  }
}

/** Nothing but the encoder, on each title and sentence once: the floor for a pipeline that reads full texts. */
export async function* sentences(rig: Rig): Rows {
  const articles = await Promise.all(rig.articles.map((article) => completeArticle(article, Date.now())));
  const texts = new Set(
    articles.flatMap(({ title, text, lang }) => splitSentences(`${title}\n${text}`, lang)),
  );
  const encoder = await rig.encoder();
  yield { what: 'sentences', ...(await costOf(() => encoder.encode([...texts], { purpose: 'facts' }))) };
}

/**
 * Seconds from an article's arrival to the first revision that has it, and the share of all cores that it took. The
 * articles before the last are published at once, to open stories and to load each language's tables.
 */
export async function* latency({ articles, rate, signal, runtime, start, publish }: Rig): Rows {
  const running = await start(STAGES);
  const measured = articles.slice(-Math.ceil(rate * DURATION));
  await publish(articles.slice(0, -measured.length).slice(-EARLIER));
  await running.drain();
  const arrivals = new Map<string, number>();
  const [began, cpuBefore] = [Date.now(), cpuMs()];
  for (const [index, article] of measured.entries()) {
    // A late call counts against the monitor, whose work made it late.
    const due = began + (index * 1000) / rate;
    await setTimeout(Math.max(0, due - Date.now()), undefined, { signal });
    arrivals.set(articleId(article), due);
    await publish([article]);
  }
  await running.drain();
  const cpuShare = (cpuMs() - cpuBefore) / (Date.now() - began) / availableParallelism();

  const [opening, joining]: [number[], number[]] = [[], []];
  for await (const { value, time } of runtime.read(topics.summaries, { follow: false })) {
    for (const id of value.data.changes.articlesAdded) {
      const arrived = arrivals.get(id);
      if (arrived) (value.data.revision === 1 ? opening : joining).push((time - arrived) / 1000);
      arrivals.delete(id);
    }
  }
  for (const [what, all] of Object.entries({ opening, joining, all: [...opening, ...joining] })) {
    if (all.length)
      yield { what, articles: all.length, median: quantile(all, 0.5), p95: quantile(all, 0.95), cpuShare };
  }
}

/** The delay without a translator and with one. Its work is checked, but none is refused, so that it never rests. */
export async function* translation(job: Rig): Rows {
  for (const side of ['without', 'with']) {
    yield* withRig(job, async function* (rig) {
      const checked = checkWith(rig.encoder);
      const check: typeof checked = async (...given) => void (await checked(...given));
      const translator = openTranslator(job.settings.translator, {
        check,
        log: job.log,
        mayDownload: false,
        yields: true,
      });
      if (!translator)
        throw new Failure('this pass needs models, which `crosswire models fetch` gets, or a server');
      if (side === 'with') rig.translator = translator;
      try {
        for await (const row of latency(rig)) yield { ...row, what: `${row.what}, ${side} translation` };
      } finally {
        translator.close();
      }
    });
  }
}

/** The pipeline on both runtimes. Only `publish` changes the order of the articles, and so can change the stories. */
export async function* kafka(job: Rig): Rows {
  yield* withRig(job, (rig) => scored(rig, 'embedded replay', true));
  yield* withRig(job, (rig) => scored(rig, 'replay on Kafka', true), true);
  yield* withRig(job, (rig) => scored(rig, 'publish and run on Kafka', false), true);
}

async function* scored(rig: Rig, what: string, inOneOrder: boolean): Rows {
  const running = await rig.start(STAGES);
  await running.drain();
  const cost = await costOf(() => rig.publish(rig.articles, inOneOrder).then(() => running.drain()));
  const placed = (await readStories(rig.runtime, rig.signal))
    .flatMap((story) =>
      story.articles.map(({ id, lang }) => ({ story: story.id, lang, label: rig.labels.get(id) ?? '' })),
    )
    .filter(({ label }) => label);
  yield { what, ...cost, bCubedF1: placed[0] && scoreGrouping(placed).bCubed.f1 };
}
