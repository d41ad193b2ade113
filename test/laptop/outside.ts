import type { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { type Answer, redirect, rss, startSite } from '../support/site.ts';
import { type Moment, OUTLETS, type Report } from './month.ts';

/** Few enough that some items come and go while the laptop is away. */
const ITEMS_LISTED = 6;

const SIGN_IN: Answer = {
  headers: { 'content-type': 'text/html' },
  body: '<!doctype html><title>Hotel Ostrev</title><p>Accept the terms to use our network.</p>',
};

/** The outlets and the destination on loopback, behind the network of the moment. */
export async function startOutside(news: Report[], first: Moment) {
  let moment = first;
  const sockets = new Set<Socket>();
  const outside = {
    /** The reports that feeds have handed over since this was last emptied. */
    served: new Set<Report>(),
    /** What the destination has taken, in order. */
    alerts: [] as any[],
    onAlert() {},
    listed: (outlet?: string): Report[] =>
      outlet
        ? news.filter((report) => report.outlet === outlet && report.time <= moment.time).slice(-ITEMS_LISTED)
        : OUTLETS.flatMap((each) => outside.listed(each)),
    turnTo(next: Moment) {
      moment = next;
      if (next.network === 'down') for (const socket of sockets) socket.destroy();
    },
  };

  const { connect } = Socket.prototype;
  const connecting = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (
    this: Socket,
    ...given: any[]
  ) {
    if (moment.network !== 'down') {
      sockets.add(this.once('close', () => sockets.delete(this)));
      return connect.apply(this, given as any);
    }
    setImmediate(() =>
      this.destroy(Object.assign(new Error('connect ENETUNREACH'), { code: 'ENETUNREACH' })),
    );
    return Object.assign(this, { connecting: true });
  });
  onTestFinished(() => connecting.mockRestore());

  // Servers know the time, whatever the laptop takes it to be.
  const dated = (answer: Answer): Answer => ({
    ...answer,
    headers: { ...answer.headers, date: new Date(moment.time).toUTCString() },
  });
  const portal = await startSite({ '/': () => dated(SIGN_IN) });

  function feedOf(outlet: string): Answer {
    const listed = outside.listed(outlet).reverse();
    for (const report of listed) outside.served.add(report);
    const items = listed.map(({ title, link, time }) => ({
      title,
      link,
      pubDate: new Date(time).toUTCString(),
    }));
    return { body: rss(items, `<title>${outlet}</title><language>en</language>`) };
  }

  const answers: Record<Moment['network'], (outlet: string) => Answer> = {
    up: feedOf,
    down: () => ({ status: 503 }),
    page: () => SIGN_IN,
    found: () => redirect(302, portal.url()),
    moved: () => redirect(301, portal.url()),
    'moved within the site': () => redirect(301, '/sign-in'),
    gone: () => ({ ...SIGN_IN, status: 410 }),
    'sign in': () => ({ ...SIGN_IN, status: 511 }),
  };
  const feeds = [];
  for (const outlet of OUTLETS) {
    const site = await startSite({
      '/rss': () => dated(answers[moment.network](outlet)),
      '/sign-in': () => dated(moment.network === 'up' ? { status: 404 } : SIGN_IN),
    });
    feeds.push(site.url('/rss'));
  }

  const destination = await startSite({
    '/hook': (request: IncomingMessage, response) => {
      if (moment.network !== 'up') return dated(answers[moment.network](''));
      text(request).then(
        (body) => {
          outside.alerts.push(JSON.parse(body));
          outside.onAlert();
          response.end();
        },
        () => {},
      );
      return undefined;
    },
  });

  return Object.assign(outside, { feeds, destination: destination.url('/hook') });
}
