import { Earlier, filedCells, seededRandom, soughtCells } from '../../libs/news/stories/index.ts';
import type { Handler, Stage } from '../../libs/stream/index.ts';
import type { State } from '../../libs/stream/state/index.ts';
import { toDirection } from '../../libs/vectors/projection/index.ts';
import { sizesOf } from './growth.ts';
import { rankOf } from './made-up-news.ts';
import { costOf, cpuMs, type Rows } from './measure.ts';
import type { Rig } from './rig.ts';

const USUAL_SIZE = 3_000_000;
const BLOCK = 1024;
const BLOCKS_A_COMMIT = 32;
const WIDTH = 192;
const CELLS = 4096;
const SEARCHES = 500;
const COSINES = [0.6, 0.7, 0.8];

const idOf = (block: number) => block.toString(16).padStart(16, '0');
const gistOf = (random: () => number) => Array.from({ length: WIDTH }, () => random() + random() - 1);
/** The rarest first, all of one weight. */
const wordsOf = (random: () => number) =>
  new Int32Array(12)
    .map(() => ((rankOf(random) * 12 + Math.floor(random() * 12)) << 8) | 73)
    .sort()
    .reverse();

/**
 * The index of earlier sketches alone, which is all of the cluster stage's memory that grows. The first sketch of
 * each block is then sought by a gist at a given cosine to it. The others are filed at random.
 */
export async function* openIndex(rig: Rig): Rows {
  const size = rig.size ?? USUAL_SIZE;
  const span = { first: 0, next: 0 };
  let index!: Earlier;
  const run = async (prepare?: Handler['prepare']) => {
    const open = ({ state }: { state: State }) => {
      index = new Earlier(state, span, BLOCK, size);
      return { prepare, handle() {} };
    };
    const stage: Stage = { name: 'index', inputs: [], outputs: [], tasks: 'single', open };
    const running = await rig.runtime.start([stage]);
    await running.drain();
    await running.stop();
  };
  await run(() => {
    for (let n = 0; n < BLOCKS_A_COMMIT && span.next * BLOCK < size; n++) index.add(blockOf(span.next), 0);
    return span.next * BLOCK < size;
  });
  const start = await costOf(run);
  const sizes = await sizesOf(rig);
  for (const cosine of COSINES) {
    const random = seededRandom(-1);
    const queries = Array.from({ length: SEARCHES }, () => {
      const block = Math.floor(random() * span.next);
      const noise = gistOf(random);
      const gist = gistOf(seededRandom(block)).map(
        (value, i) => cosine * value + Math.sqrt(1 - cosine ** 2) * (noise[i] as number),
      );
      return { id: idOf(block), gist, cells: soughtCells(gist), words: [wordsOf(random)] };
    });
    const before = cpuMs();
    const found = queries.filter((query) => index.near(query).byVector[0] === query.id).length / SEARCHES;
    const cpuMsEach = (cpuMs() - before) / SEARCHES;
    yield { what: `cosine ${cosine}`, startCpuSeconds: start.cpuSeconds, cpuMsEach, found, ...sizes };
  }
}

function blockOf(number: number): Parameters<Earlier['add']>[0] {
  const random = seededRandom(number);
  const sought = toDirection(gistOf(random));
  const first = { gist: sought, cells: filedCells(sought.values), terms: { words: wordsOf(random) } };
  const noise = new Int8Array(WIDTH + BLOCK).map(() => random() * 254 - 127);
  const others = Array.from({ length: BLOCK - 1 }, (_, n) => {
    const gist = { values: noise.subarray(n, n + WIDTH), scale: 1 };
    const cells = new Uint16Array(6).map(() => random() * CELLS);
    return { storyId: 'f'.repeat(16), sketch: { gist, cells, terms: { words: wordsOf(random) } } };
  });
  return [{ storyId: idOf(number), sketch: first }, ...others];
}
