// Preloaded into the real program, this gives it faults. The file `poison.json` in the working directory says what
// happens at each place, such as { "record": ["crash", "linger"] }: one deed each time, and the last for good.
import { existsSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { orders } from '../../dist/services/monitor/supervisor/reports.js';

const FILE = 'poison.json';

const DEEDS = {
  hang() {
    for (;;);
  },
  crash: () => process.kill(process.pid, 'SIGABRT'),
  /** Holds the thread as a slow disk would, at no cost of processor time. */
  linger() {
    while (existsSync(FILE)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  },
};

function reach(place) {
  const plan = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : {};
  const [deed, ...later] = plan[place] ?? [];
  if (!deed) return;
  if (later.length > 0) writeFileSync(FILE, JSON.stringify({ ...plan, [place]: later }));
  writeSync(2, `about to ${deed}\n`);
  DEEDS[deed]();
}

function before({ prototype }, name, check) {
  const real = prototype[name];
  prototype[name] = function (...given) {
    check(this, ...given);
    return real.apply(this, given);
  };
}

if (isMainThread && orders) {
  writeSync(2, `process ${process.pid}\n`);
  reach('start');
  const { Clusterer } = await import('../../dist/libs/news/stories/index.js');
  const { Reviser } = await import('../../dist/libs/news/revisions/index.js');
  before(Clusterer, 'add', (_, article) => article.id === 'poison' && reach('record'));
  before(Reviser, 'revise', (story) => story.isPublished && reach('story'));
}
