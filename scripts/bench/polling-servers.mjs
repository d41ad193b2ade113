// The outlets of polling.mjs. It sends its parent their addresses and, when asked, the time of every request.
import { once } from 'node:events';
import { createServer } from 'node:http';

const HOSTS = 200;
const FEEDS_A_HOST = 10;
const ITEMS = 20;

const FAULTS = [
  () => {},
  (response) => response.write('<rss>'),
  (response) => response.writeHead(500).end(),
  (response) => response.destroy(),
];

/** Every poll finds one new item, so that every answer has to be parsed. */
function document({ url, times }) {
  const items = Array.from({ length: ITEMS }, (_, i) => times.length + ITEMS - i).map(
    (n) => `<item><title>Report ${n}</title><link>${url}/${n}</link>
      <description>${'The council met on Monday. '.repeat(8)}</description></item>`,
  );
  return `<rss version="2.0"><channel><title>Outlet</title>${items.join('')}</channel></rss>`;
}

const feeds = [];
for (let host = 1; host <= HOSTS; host++) {
  const server = createServer((request, response) => {
    const feed = feeds[request.url.slice(1)];
    feed.times.push(Date.now());
    if (feed.fault) FAULTS[host % FAULTS.length](response);
    else response.end(document(feed));
  });
  await once(server.listen(0, `127.0.1.${host}`), 'listening');
  for (let i = 0; i < FEEDS_A_HOST; i++) {
    const url = `http://127.0.1.${host}:${server.address().port}/${feeds.length}`;
    // The faulty feed is its host's first, so that the others would have to wait behind it.
    feeds.push({ url, fault: i === 0, times: [] });
  }
}
process.on('message', () => process.send(feeds));
process.on('disconnect', () => process.exit());
process.send(feeds.map(({ url }) => url));
