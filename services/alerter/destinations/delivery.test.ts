import { expect, it } from 'vitest';
import type { AlertEvent } from '../../../libs/events/index.ts';
import { alertmanager } from './alertmanager.ts';
import { noticeOf } from './notice.ts';
import type { Destination } from './settings.ts';
import { slack } from './slack.ts';

const EVENT = {
  time: '2030-01-31T12:00:00Z',
  data: {
    rule: 'new-story',
    reason: 'Figures differ:\u001b \u202e12',
    link: 'http://desk.test/stories/s',
    quote: { text: '\u2067غرق عبارة', translations: { en: 'Ferry\u0007\u202esinks' } },
  },
} as unknown as AlertEvent;

const inChat = (event: AlertEvent) => slack(noticeOf(event), '', 0);

it.each([inChat, alertmanager])('ends each direction where its text ends, and sends no control', (format) => {
  const { body } = format(EVENT, {} as Destination, 0);
  expect(body).toContain('Ferry \u202bsinks\u202c (machine translation of: \u2067غرق عبارة\u2069)');
  expect(body).toMatch(/Figures differ: +\u202b12\u202c/);
});

it('gives Alertmanager no alert that starts after it ends, though the clock was ahead when it fired', () => {
  const [{ startsAt, endsAt }] = JSON.parse(alertmanager(EVENT, {} as Destination, 0).body);
  expect(Date.parse(startsAt)).toBeLessThan(Date.parse(endsAt));
});
