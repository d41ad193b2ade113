import { expect, it, onTestFinished, vi } from 'vitest';
import { listDeadLetters } from '../../libs/stream/dead-letters/index.ts';
import { readStories } from '../../services/monitor/stored-stories.ts';
import { Laptop } from './laptop.ts';
import { HOUR, type Moment, monthOf, newsOf, type Report, START } from './month.ts';
import { startOutside } from './outside.ts';

/** TEST_SEED explores other months, and may name several: `TEST_SEED=$(seq -s, 20)`. */
const SEEDS = (process.env.TEST_SEED ?? '1').split(',').map(Number);

// The defaults of `polling.longest`, `stories.closeAfter` and a rule's `minPublishers`.
const LONGEST_INTERVAL = HOUR;
const CLOSE_AFTER = 72 * HOUR;
const MIN_PUBLISHERS = 3;

async function liveThrough(news: Report[], month: Moment[]) {
  vi.useFakeTimers({ toFake: ['Date'], now: START });
  onTestFinished(() => void vi.useRealTimers());
  const outside = await startOutside(news, month[0]!);
  const laptop = new Laptop({
    feeds: outside.feeds,
    // The clock stands still within a moment, so nothing may wait for it there.
    polling: { hostGap: '0s' },
    fullText: { enabled: false },
    alerts: [{ on: 'new-story', to: ['desk'] }],
    destinations: { desk: { type: 'webhook', url: outside.destination } },
  });

  /** The reports that the monitor must have, each with the time from which it must. */
  const owed = new Map<Report, number>();
  let onlineSince = START;
  for (const moment of month) {
    const { time, hasSlept, network, clockError, kill } = moment;
    vi.setSystemTime(time + clockError);
    outside.turnTo(moment);
    if (kill === 'at rest') await laptop.kill();
    else if (typeof kill === 'number') laptop.killAfter(kill);
    else if (kill) {
      outside.onAlert = () => {
        outside.onAlert = () => {};
        laptop.killAfter(0);
      };
    }

    outside.served.clear();
    const hasLived = await laptop.work();

    // It must have what it was handed, and what a feed has listed for as long as it may go without a poll.
    if (network !== 'up') onlineSince = Number.POSITIVE_INFINITY;
    else if (hasSlept || onlineSince > time) onlineSince = time;
    const overdue = outside
      .listed()
      .filter((report) => time - Math.max(report.time, onlineSince) >= LONGEST_INTERVAL);
    for (const report of hasLived ? [...outside.served, ...overdue] : [])
      if (!owed.has(report)) owed.set(report, time);
  }
  while (!(await laptop.work()));
  return { laptop, owed, alerts: outside.alerts };
}

it.each(SEEDS)(
  "loses no article and no alert in a laptop's month (seed %d)",
  { timeout: 600_000 },
  async (seed) => {
    const month = monthOf(seed);
    const news = newsOf(seed, month);
    const { laptop, owed, alerts } = await liveThrough(news, month);

    const stories = await readStories(laptop.runtime, new AbortController().signal);
    const standing = stories.filter(({ status }) => status !== 'merged');
    const links = standing.flatMap(({ articles }) => articles.map(({ url }) => url));
    const faults = (await listDeadLetters(laptop.runtime)).items.map(({ cause }) => `dead letter: ${cause}`);
    for (const report of news) {
      const count = links.filter((link) => link === report.link).length;
      if (count > 1 || (count === 0 && owed.has(report)))
        faults.push(`${report.link} is there ${count} times`);
    }

    let alertsOwed = 0;
    for (const story of new Set(news.map((report) => report.story))) {
      const reports = news.filter((report) => report.story === story && links.includes(report.link));
      const isNews = reports.some(
        (report) => (owed.get(report) ?? Number.POSITIVE_INFINITY) - report.time <= CLOSE_AFTER,
      );
      const isOwed = reports.length >= MIN_PUBLISHERS && isNews;
      const ids = new Set(alerts.filter(({ data }) => data.quote.text.includes(story)).map(({ id }) => id));
      if (ids.size > Number(reports.length >= MIN_PUBLISHERS) || ids.size < Number(isOwed))
        faults.push(`${story} has ${reports.length} reports, and alerts under ${ids.size} ids`);
      for (const id of ids) {
        const repeats = alerts.filter((alert) => alert.id === id).length - 1;
        const kills = laptop.cutShort.filter((cut) => cut === id).length;
        if (repeats > kills)
          faults.push(`the alert of ${story} was repeated ${repeats} times, for ${kills} kills`);
      }
      alertsOwed += Number(isOwed);
    }

    expect(faults, faults.join('; ')).toEqual([]);
    expect(owed.size).toBeGreaterThan(news.length / 2);
    expect(alertsOwed).toBeGreaterThan(15);
  },
);
