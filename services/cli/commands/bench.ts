import { UsageError } from '../../../libs/platform/errors/index.ts';
import type { ArticleRow } from '../../../libs/sources/archives/index.ts';
import { runPasses } from '../../bench/index.ts';
import { ON_ARTICLES, ON_FILES, type PassName } from '../../bench/settings.ts';
import { articlesIn } from '../archives.ts';
import { renderBench } from '../render/bench.ts';
import type { Session } from '../session.ts';

interface BenchOptions {
  passes: PassName[];
  limit?: number;
  rate: number;
  size?: number;
  peer?: string;
}

export async function bench(
  session: Session,
  files: string[],
  { passes, limit, rate, size, peer }: BenchOptions,
) {
  const { settings, telemetry, ending: signal } = session;
  const asks = (names: readonly PassName[]) => passes.some((pass) => names.includes(pass));
  if (files.length === 0 && (peer || asks(ON_FILES)))
    throw new UsageError("missing required argument 'files'");
  if (session.isOnKafka !== asks(['kafka']))
    throw new UsageError('--brokers and the pass kafka go together; the others measure the embedded runtime');
  const rows: ArticleRow[] = [];
  if (peer || asks(ON_ARTICLES)) {
    for await (const row of articlesIn(session, files)) if (rows.push(row) === limit) break;
    if (rows.length === 0) return;
  }
  let checked: Promise<void> | undefined;
  const checkEncoder = () => (checked ??= session.openFittedEncoder().then((encoder) => encoder.close()));
  const job = { settings, log: telemetry.log, signal, files, rows, rate, size, checkEncoder };
  const report = await runPasses(job, passes, peer);
  await session.print(report, () => renderBench(report));
}
