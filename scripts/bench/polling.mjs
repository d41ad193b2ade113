// Whether 2,000 feeds are polled on schedule while a tenth of them hang or fail, by what their servers see.
// The servers run in a second process on 200 loopback addresses, which macOS does not have by default.
// usage: node scripts/bench/polling.mjs [SECONDS_BETWEEN_POLLS]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { silentTelemetry } from '../../dist/libs/platform/telemetry/index.js';
import { listFeeds, syncFeeds } from '../../dist/libs/sources/feed-list/index.js';
import { openEmbeddedRuntime } from '../../dist/libs/stream/index.js';
import { createIngestStage } from '../../dist/services/ingest/index.js';
import { settingsSchema } from '../../dist/services/monitor/config/schema.js';

const EVERY = Number(process.argv[2] ?? 120) * 1000;
const ROUNDS = 3;
/** A poll is on schedule when it comes within this share of the interval after its time. */
const TOLERANCE = 0.1;

async function poll(urls) {
  const folder = mkdtempSync(join(tmpdir(), 'crosswire-bench-'));
  const telemetry = silentTelemetry();
  const feeds = urls.map((url) => ({ url, every: `${EVERY}ms` }));
  const settings = settingsSchema.parse({ feeds, fullText: { enabled: false } });
  const runtime = openEmbeddedRuntime({ folder, retention: settings.retention, telemetry });
  try {
    await syncFeeds(runtime, settings);
    const [began, cpu] = [Date.now(), process.cpuUsage()];
    await runtime.start([createIngestStage({ settings, telemetry })]);
    await sleep((ROUNDS - 0.1) * EVERY);
    const { user, system } = process.cpuUsage(cpu);
    return { began, cpu: (user + system) / 1e6, rows: await listFeeds(runtime) };
  } finally {
    await runtime.close();
    rmSync(folder, { recursive: true });
  }
}

function spread(milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => (sorted[Math.floor(share * (sorted.length - 1))] / 1000).toFixed(2);
  return `median ${at(0.5)} s, 99th percentile ${at(0.99)} s, most ${at(1)} s`;
}

const servers = fork(new URL('polling-servers.mjs', import.meta.url));
const [urls] = await once(servers, 'message');
const { began, cpu, rows } = await poll(urls);
servers.send('report');
const [feeds] = await once(servers, 'message');
servers.disconnect();

const lateness = (times) => times.slice(1).map((time, i) => Math.max(0, time - times[i] - EVERY));
const isOnSchedule = ({ times }) =>
  times.length === ROUNDS && Math.max(...lateness(times)) <= TOLERANCE * EVERY;
const healthy = feeds.filter(({ fault }) => !fault);
const faulty = feeds.filter(({ fault }) => fault);
const onSchedule = healthy.filter(isOnSchedule).length;
const retried = faulty.filter(({ times }) => times.at(-1) - times[0] > EVERY / 2).length;
const reported = rows.filter(({ state }) => state === 'failing').length;
console.log(`on schedule: ${onSchedule} of ${healthy.length} healthy feeds
tried again: ${retried} of ${faulty.length} faulty feeds; listed as failing: ${reported}
first poll, after the start: ${spread(feeds.map(({ times }) => times[0] - began))}
later polls, late by: ${spread(healthy.flatMap(({ times }) => lateness(times)))}
CPU time: ${cpu.toFixed(1)} s; most memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
const holds = onSchedule === healthy.length && retried === faulty.length && reported === faulty.length;
process.exitCode = holds ? 0 : 1;
