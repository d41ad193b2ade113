/** Events are gathered for this long, so that a busy stream costs one look at the API. */
const GATHER = 1000;
const RECONNECT = 3000;

export type Connection = 'connecting' | 'live' | 'offline';

interface Listener {
  /** With the ids of the stories that had events; without any when some may have been missed. */
  onChange(storyIds?: ReadonlySet<string>): void;
  onConnection(connection: Connection): void;
}

/** Follows the events while the tab is shown. A browser allows one site six connections over all its tabs. */
export function followEvents({ onChange, onConnection }: Listener): void {
  let source: EventSource | undefined;
  let retry: number | undefined;
  let changed = new Set<string>();

  function note({ data }: MessageEvent<string>): void {
    if (changed.size === 0) setTimeout(report, GATHER);
    changed.add(JSON.parse(data).subject);
  }

  function report(): void {
    onChange(changed);
    changed = new Set();
  }

  function disconnect(): void {
    source?.close();
    window.clearTimeout(retry);
  }

  function fail(): void {
    disconnect();
    onConnection('offline');
    retry = window.setTimeout(connect, RECONNECT);
  }

  function connect(): void {
    disconnect();
    if (document.hidden) return;
    source = new EventSource('/api/v1/events?brief=true');
    source.addEventListener('message', note);
    source.addEventListener('error', fail);
    source.addEventListener('open', () => {
      onConnection('live');
      onChange();
    });
  }

  document.addEventListener('visibilitychange', connect);
  window.addEventListener('offline', fail);
  connect();
}
