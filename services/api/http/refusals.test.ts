import { expect, it } from 'vitest';
import { serve } from '../fixtures/served.ts';

const AS_BROWSER = { headers: { accept: 'text/html,*/*' } };

it('words a refusal for a reader, and names the fields for a program', async () => {
  const { get, post } = await serve();
  expect(await get('stories?minPublishers=0')).toEqual({
    error: 'the least number of publishers: expected at least 1',
    fields: { minPublishers: 'expected at least 1' },
  });
  expect((await get('stories?since=20245-01-01')).error).toMatch(/^the first date: .*a year of four digits/);
  expect((await get('stories?colour=red')).error).toBe('there is nothing called colour here');
  const refusal: any = await (await post('feeds', { name: ' ', timeZone: 'Mars' })).json();
  expect(refusal.error).toMatch(
    /^the address: .*; the name: it is empty; the time zone: expected a time zone/,
  );
  expect(Object.keys(refusal.fields)).toEqual(['url', 'name', 'timeZone']);
});

it.each([
  ['/stories/', '/'],
  ['/stories?lang=fr', '/?lang=fr'],
  ['/stories/s1/', '/stories/s1'],
  ['/feeds/', '/feeds'],
  ['/sign-in/', '/sign-in'],
  ['/.//other.test/', '/other.test'],
])('leads %s to %s', async (path, location) => {
  const { request } = await serve();
  expect((await request(path, AS_BROWSER)).headers.get('location')).toBe(location);
});

it.each([
  ['/sign-in', 401, '<form'],
  ['/no/such/page', 404, 'There is no page at this address.'],
  ['/api/v1/export?until=20245-01-01', 400, 'The last date: expected a date'],
  ['/api/v1/stories/%3Cb%3E/export', 404, 'There is no story &lt;b&gt;'],
])('gives a browser a page at %s', async (path, status, text) => {
  const answer = await (await serve()).request(path, AS_BROWSER);
  expect([answer.status, answer.headers.get('content-type')]).toEqual([
    status,
    expect.stringMatching(/^text\/html/),
  ]);
  expect(await answer.text()).toContain(text);
});
