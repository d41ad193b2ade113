import { computed, signal } from '@preact/signals';
import { TRANSLATING } from '../client.ts';
import { lookAtMonitor, overview, silence } from './monitor.ts';

/** Events are gathered for this long, so that a busy stream costs one look at the API. */
const GATHER = 1000;
const RECONNECT = 3000;
/** Three heartbeats. */
const QUIET = 15_000;
const LOOK_EVERY = 10_000;
const LOOK_FOR_TRANSLATIONS = 1500;

/** With the ids of the stories that had events; without any when anything may have changed. */
type Listener = (storyIds?: ReadonlySet<string>) => void;

export const listeners = new Set<Listener>();

/** The time, as often as "5 min ago" needs it. */
export const clock = signal(Date.now());

/** Since when the events have been cut off. */
const cutSince = signal<number>();
const hasConnected = signal(false);
/** Since when an open connection has brought no heartbeat. */
const quietSince = signal<number>();

/** What holds up the news inside a monitor that answers. */
export const stalls = signal<readonly string[]>([]);

export const outOfTouchSince = computed(() => cutSince.value ?? quietSince.value ?? silence.value?.since);

/** A monitor that hangs keeps its connections open, so only its heartbeats and answers show that the page is live. */
export const connection = computed(() => {
  if (cutSince.value) return 'offline';
  if (outOfTouchSince.value || stalls.value.length > 0) return 'stale';
  if (!hasConnected.value) return 'connecting';
  return overview.value?.caughtUp ? 'live' : 'behind';
});

function tell(storyIds?: ReadonlySet<string>): void {
  for (const listener of listeners) listener(storyIds);
}

async function lookAtAll(): Promise<void> {
  if (document.hidden) return;
  clock.value = Date.now();
  if (await lookAtMonitor()) tell();
}

/** Only while the tab is shown: a browser allows one site six connections over all its tabs. */
function followEvents(): void {
  let source: EventSource | undefined;
  let retry: number | undefined;
  let watchdog: number | undefined;
  let changed = new Set<string>();

  function note({ data }: MessageEvent<string>): void {
    if (changed.size === 0) setTimeout(report, GATHER);
    changed.add(JSON.parse(data).subject);
  }

  function report(): void {
    tell(changed);
    changed = new Set();
  }

  function disconnect(): void {
    source?.close();
    window.clearTimeout(retry);
    window.clearTimeout(watchdog);
  }

  function awaitBeat(): void {
    window.clearTimeout(watchdog);
    watchdog = window.setTimeout(() => {
      quietSince.value ??= Date.now() - QUIET;
      connect();
    }, QUIET);
  }

  function beat({ data }: MessageEvent<string>): void {
    const named: string[] = JSON.parse(data).stalls;
    if (named.join() !== stalls.value.join()) stalls.value = named;
    quietSince.value = undefined;
    awaitBeat();
  }

  function fail(): void {
    disconnect();
    cutSince.value ??= Date.now();
    retry = window.setTimeout(connect, RECONNECT);
  }

  function connect(): void {
    disconnect();
    if (document.hidden) return;
    source = new EventSource('/api/v1/events?brief=true&heartbeat=true');
    awaitBeat();
    source.addEventListener('heartbeat', beat);
    source.addEventListener('message', note);
    source.addEventListener('error', fail);
    source.addEventListener('open', () => {
      cutSince.value = undefined;
      hasConnected.value = true;
      // For what happened while nothing was heard.
      void lookAtAll();
    });
  }

  document.addEventListener('visibilitychange', connect);
  window.addEventListener('offline', fail);
  connect();
}

export function stayLive(): void {
  let nextLook: number | undefined;
  window.addEventListener(TRANSLATING, () => {
    window.clearTimeout(nextLook);
    nextLook = window.setTimeout(() => document.hidden || tell(), LOOK_FOR_TRANSLATIONS);
  });
  document.addEventListener('visibilitychange', lookAtAll);
  setInterval(lookAtAll, LOOK_EVERY);
  void lookAtMonitor();
  followEvents();
}
