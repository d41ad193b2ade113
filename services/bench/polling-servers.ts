// The outlets of the pass `polling`, in a process of their own so that their time is not counted.
// It tells its parent of the feeds at the start, and again whenever it is asked.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface ServedFeed {
  url: string;
  isFaulty: boolean;
  /** When it was asked for. */
  times: number[];
}

const FEEDS_A_HOST = 10;
const ITEMS = 20;

const FAULTS: ((response: ServerResponse) => unknown)[] = [
  () => {},
  (response) => response.write('<rss>'),
  (response) => response.writeHead(500).end(),
  (response) => response.destroy(),
];

/** Every poll finds one new item, so that every answer has to be parsed. */
function document({ url, times }: ServedFeed): string {
  const items = Array.from({ length: ITEMS }, (_, at) => times.length + ITEMS - at).map(
    (n) => `<item><title>Report ${n}</title><link>${url}/${n}</link>
      <description>${'The council met on Monday. '.repeat(8)}</description></item>`,
  );
  return `<rss version="2.0"><channel><title>Outlet</title>${items.join('')}</channel></rss>`;
}

const feeds: ServedFeed[] = [];
for (let host = 0; feeds.length < Number(process.argv[2]); host++) {
  const server = createServer((request, response) => {
    const feed = feeds[Number(request.url?.slice(1))];
    feed?.times.push(Date.now());
    if (!feed) response.writeHead(404).end();
    else if (feed.isFaulty) FAULTS[host % FAULTS.length]?.(response);
    else response.end(document(feed));
  });
  await once(server.listen(0, `127.0.${1 + Math.floor(host / 250)}.${1 + (host % 250)}`), 'listening');
  const { address, port } = server.address() as AddressInfo;
  for (let at = 0; at < FEEDS_A_HOST; at++) {
    // The faulty feed is its host's first, so that the others would have to wait behind it.
    feeds.push({ url: `http://${address}:${port}/${feeds.length}`, isFaulty: at === 0, times: [] });
  }
}
process.on('message', () => process.send?.(feeds));
process.on('disconnect', () => process.exit());
process.send?.(feeds);
