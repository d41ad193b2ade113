import { formatDuration } from '../../libs/platform/settings/index.ts';
import type { Patience, Running, Runtime, Stage, StageStatus } from '../../libs/stream/index.ts';

/** The parts of the monitor, each from when it has started. */
export interface Parts {
  runtime?: Runtime;
  patience?: Patience | undefined;
  running?: Running;
  stages?: readonly Stage[];
  /** What else readiness waits for: a line for each thing that is not yet so. */
  awaited: (() => string | undefined)[];
}

export interface Health {
  /** `degraded` needs a look, and `failing` a restart. */
  status: 'ok' | 'degraded' | 'failing';
  problems: string[];
  stages: Omit<StageStatus, 'busySince'>[];
}

export async function checkHealth(
  { runtime, patience, running, stages = [] }: Parts,
  stuckAfter: number,
  now: number,
): Promise<Health> {
  const statuses = (await running?.status()) ?? [];
  const outages = runtime?.problems?.() ?? [];
  const faults = statuses.flatMap(({ name, phase, busySince = now }) => {
    if (phase === 'stopped') return [`${name} has stopped`];
    // A restart does nothing for a step that waits for the brokers.
    return now - busySince > stuckAfter && outages.length === 0
      ? [`${name} has been on one step for ${formatDuration(now - busySince)}`]
      : [];
  });
  const troubles = [
    ...new Set([
      ...outages,
      ...(patience?.problems() ?? []),
      ...stages.flatMap((stage) => stage.problems?.() ?? []),
    ]),
  ];
  const working = troubles.length > 0 ? 'degraded' : 'ok';
  return {
    status: faults.length > 0 ? 'failing' : working,
    problems: [...faults, ...troubles],
    stages: statuses.map(({ name, phase, lag, handled }) => ({ name, phase, lag, handled })),
  };
}

/** What holds up all news: a stage that is stuck, or a wait for the brokers, the disk or the model. */
export async function stallsOf(parts: Parts, stuckAfter: number): Promise<string[]> {
  // A stage's own problems, such as a destination that is down, let the news through.
  return (await checkHealth({ ...parts, stages: [] }, stuckAfter, Date.now())).problems;
}

/** What the monitor waits for before it is ready. */
export async function stillAwaited({ running, awaited }: Parts): Promise<string[]> {
  const restoring = (await running?.status())?.filter(({ phase }) => phase === 'starting');
  return [
    ...awaited.flatMap((check) => check() ?? []),
    ...(restoring?.map(({ name }) => `the state of ${name}`) ?? ['the stages']),
  ];
}
