// The process in which Bergamot runs. It holds one model, as each takes over 500 MB once it is loaded.
import { constants, setPriority } from 'node:os';
import { messageOf } from '../../../platform/errors/index.ts';
import { type ModelPaths, openBergamot } from './bergamot.ts';

export interface Order {
  paths: ModelPaths;
  texts: readonly string[];
}

export type Answer = { translations: string[] } | { crash: string };

try {
  if (process.argv[3] === 'yields') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // It is that low already, or lower.
}
// Ctrl-C reaches the whole group. The parent ends this process, or leaves it alone.
process.on('SIGINT', () => {}).on('disconnect', () => process.exit());

/** Marian prints why it gives up, and throws a bare abort. */
let complaint: string | undefined;
const opening = openBergamot(Number(process.argv[2]), (line) => {
  complaint ??= /Error: (.+)/.exec(line)?.[1];
});
opening.catch(() => {});

let loaded: { path: string; model: ReturnType<Awaited<typeof opening>['load']> } | undefined;

async function answer({ paths, texts }: Order): Promise<Answer> {
  try {
    const engine = await opening;
    if (loaded?.path !== paths.model) {
      loaded?.model.delete();
      loaded = { path: paths.model, model: engine.load(paths) };
    }
    return { translations: engine.translate(loaded.model, texts) };
  } catch (error) {
    return { crash: complaint ?? messageOf(error) };
  }
}

process.on('message', async (order: Order) =>
  process.send?.(await answer(order), undefined, undefined, () => {}),
);
