import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { startSite } from './site.ts';

export interface Receiver {
  url: string;
  /** What it answers from now on; with no status it hangs. */
  answer: { status?: number; headers?: Record<string, string>; body?: string };
  posts: { headers: IncomingHttpHeaders; body: string }[];
}

/** A server that takes posts, and ends with the test. */
export async function startReceiver(status: number | null = 200): Promise<Receiver> {
  const receiver: Receiver = { url: '', answer: { status: status ?? undefined }, posts: [] };
  const site = await startSite({
    '/hook/key': (request, response) => {
      void text(request).then((body) => {
        const { status, headers, body: reply } = receiver.answer;
        receiver.posts.push({ headers: request.headers, body });
        if (status) response.writeHead(status, headers).end(reply);
      });
      return undefined;
    },
  });
  receiver.url = site.url('/hook/key');
  return receiver;
}
