import { type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { ECHO_WINDOW, ORDERS, type Orders, type Report } from './reports.ts';

/** What a process ends with by its own fault, a full heap included. Any other signal came from outside. */
const CRASHES = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGTRAP', 'SIGFPE'];
const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGCONT'] as const;

/** With more restarts than this, each soon after the last, the fault is not in single records. */
const MOST_RESTARTS = { unexplained: 3, all: 20 };
const CALM_RUN = 15 * 60_000;

interface Ending {
  status: number | null;
  signal: NodeJS.Signals | null;
  /** How it hung or crashed, if it did. */
  fault?: string | undefined;
  doing?: string | undefined;
  heard?: ReadonlySet<Report['kind']>;
}

/**
 * Runs this same command in a process of its own, and again if that hangs or crashes: neither can be survived from
 * within. The next run handles its inputs one by one and reports each, so a second fault names its cause, which the
 * third sets aside. It ends as that process does.
 */
export async function supervise(): Promise<void> {
  const descriptors = inherited();
  const orders: Orders = {
    supervisor: process.pid,
    channel: descriptors.length,
    unexplained: 0,
    careful: false,
    blamed: {},
  };
  for (let restarts = 0; ; ) {
    const began = performance.now();
    const { status, signal, fault, doing, heard } = await runOnce(orders, [...descriptors, 'pipe']);
    if (heard?.has('again')) continue;
    if (!fault) {
      if (signal) process.kill(process.pid, signal);
      process.exitCode = status ?? 1;
      return;
    }
    if (performance.now() - began > CALM_RUN) [restarts, orders.unexplained] = [0, 0];
    if (doing) orders.blamed[doing] = `handled alone, it ${fault}`;
    orders.unexplained = doing ? 0 : orders.unexplained + 1;
    orders.careful = true;
    if (heard?.has('unrepeatable')) {
      throw new Failure(
        `crosswire ${fault}. Replay from a file, not a pipe, and what causes that is set aside`,
      );
    }
    if (orders.unexplained > MOST_RESTARTS.unexplained || ++restarts > MOST_RESTARTS.all) {
      throw new Failure(
        `crosswire ${fault} again and again, and no single record is the cause. Nothing is lost`,
      );
    }
  }
}

async function runOnce(orders: Orders, stdio: StdioOptions): Promise<Ending> {
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    stdio,
    env: { ...process.env, [ORDERS]: JSON.stringify(orders) },
  });
  const heard = new Set<Report['kind']>();
  let doing: string | undefined;
  createInterface(child.stdio[orders.channel] as Readable).on('line', (line) => {
    const report: Report = JSON.parse(line);
    heard.add(report.kind);
    if (report.kind === 'doing') doing = report.name ?? undefined;
    else if (report.kind === 'cleared') delete orders.blamed[report.name];
  });

  let stoppedAt: number | undefined;
  let isCutShort = false;
  const passOn = (signal: NodeJS.Signals) => {
    if (signal !== 'SIGCONT') {
      stoppedAt ??= performance.now();
      isCutShort ||= performance.now() - stoppedAt > ECHO_WINDOW;
    }
    // A second Ctrl-C means "now", which a process that hangs would not hear.
    child.kill(isCutShort ? 'SIGKILL' : signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  const [status, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals | null];
  for (const signal of PASSED_ON) process.off(signal, passOn);

  if (isCutShort) return { status: 130, signal: null };
  if (stoppedAt !== undefined) return { status, signal };
  const crash = signal && CRASHES.includes(signal) ? `crashed (${signal})` : undefined;
  const fault = heard.has('hung') ? 'computed for longer than hangsAfter allows' : crash;
  return { status, signal, fault, doing, heard };
}

/** What the process inherits: the standard streams, and what arguments name, as `<(zcat news.gz)` does. */
function inherited(): ('ignore' | number)[] {
  const named = process.argv.flatMap((word) => {
    const [path, descriptor] = /\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(word) ?? [];
    return path && existsSync(path) ? [Number(descriptor)] : [];
  });
  const kept = [0, 1, 2, ...named];
  return Array.from({ length: Math.max(...kept) + 1 }, (_, n) => (kept.includes(n) ? n : 'ignore'));
}
