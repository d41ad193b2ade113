import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { envelope, topics } from '../../libs/events/index.ts';
import { briefingsSetting } from '../../services/api/briefings/settings.ts';
import type { Open } from '../support/browser.ts';
import { standInEncoder } from '../support/stand-in-encoder.ts';
import { hoursAgo } from '../support/stories.ts';
import {
  AR,
  CHESS,
  confirm,
  EN,
  eventually,
  focused,
  glance,
  headlines,
  press,
  STARS,
  startSite,
  texts,
  writeDesk,
} from './site.ts';

/** The system's own notifications cannot be read back. */
async function recordNotifications(page: Page) {
  await page.evaluate(() => {
    const shown: EventTarget[] = [];
    const Recorded = class extends EventTarget {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title: string) {
        super();
        shown.push(Object.assign(this, { title, close() {} }));
      }
    };
    Object.assign(window, { Notification: Recorded, shown });
  });
  return {
    titles: () => eventually(() => page.evaluate(() => (window as any).shown.map(({ title }: any) => title))),
    clickLast: () => page.evaluate(() => (window as any).shown.at(-1).dispatchEvent(new Event('click'))),
  };
}

/** Subjects, watches, mutes, the briefing and notifications. */
export function deskTests(open: Open): void {
  it('filters by subject, gives each a page, and leaves out what is routine or muted unless asked', async () => {
    const { signedIn, writer } = await startSite();
    await writeDesk(writer);
    const page = await open(signedIn('/'));
    await headlines(page).toEqual([EN.title, CHESS.title]);
    await page.getByRole('checkbox', { name: 'Greece' }).press('Space');
    await headlines(page).toEqual([EN.title]);
    await texts(page, '.facet:has(:focus)').toEqual(['Greece1›']);
    await page.getByRole('link', { name: 'The page of Mira Okonde' }).click();
    await texts(page, 'h1').toEqual(['Mira Okonde']);
    await page.getByText('ميرا أوكوندي').waitFor();
    await headlines(page).toEqual([EN.title]);

    await page.getByRole('link', { name: 'Subjects' }).click();
    await page.getByRole('link', { name: 'Sport' }).click();
    await press(page, 'Mute');
    await confirm(page, 'Mute');
    await focused(page).toBe('Unmute');
    await headlines(page).toEqual([CHESS.title]);
    await page.getByRole('link', { name: 'crosswire' }).click();
    await headlines(page).toEqual([EN.title]);
    await page.getByRole('link', { name: 'Show 2 routine or muted stories' }).click();
    await headlines(page).toEqual([EN.title, CHESS.title, STARS]);

    await page.getByRole('link', { name: 'Watches' }).click();
    await press(page, 'Unmute');
    await confirm(page, 'Unmute');
    await texts(page, '.mutes li').toEqual([]);
    await page.getByLabel('Search stories').fill('chess');
    await headlines(page).toEqual([CHESS.title]);
  });

  it("corrects a name's spellings, and takes that back", async () => {
    const { signedIn, writer, get } = await startSite();
    await writeDesk(writer);
    const page = await open(signedIn('/stories/ferry'));
    await page.getByRole('link', { name: 'Mira Okonde' }).click();
    await press(page, 'Correct spellings');
    await page.getByLabel('ميرا أوكوندي').uncheck();
    await page.getByLabel('Further spellings').fill('Мира Оконде\n');
    await confirm(page, 'Save');
    const corrections = () => eventually(async () => (await get('names')).items);
    await corrections().toMatchObject([
      { name: 'Mira Okonde', spellings: ['Мира Оконде'], not: ['ميرا أوكوندي'] },
    ]);
    await page.getByText('The name is corrected').waitFor();
    await press(page, 'Correct spellings');
    await confirm(page, 'Take back all corrections');
    await confirm(page, 'Take them back');
    await corrections().toEqual([]);
  });

  it('previews a watch as it is typed, saves it, says what is new in it, and edits and removes it', async () => {
    const { signedIn, writer, get } = await startSite();
    await writeDesk(writer);
    const page = await open(signedIn('/watches'));
    await press(page, 'New watch');
    await page.getByLabel('Name').fill('Ships / 船');
    await page.getByLabel('Query').fill('topic:ships');
    await texts(page, '.preview .problem').toEqual([expect.stringContaining('expected one of politics')]);
    await page.getByLabel('Query').fill('ferry OR tanker');
    await page.getByLabel('Alert me').check();
    await page.getByText('caught 1 story, and raised 1 alert').waitFor();
    await texts(page, '.preview .words').toEqual([EN.title]);
    await confirm(page, 'Save');
    await texts(page, 'h1').toEqual(['Ships / 船']);
    expect((await get('watches')).items).toMatchObject([
      { query: 'ferry OR tanker', alerts: { minPublishers: 3 } },
    ]);

    await writer.write('tanker', ['Tanker runs aground']);
    await page.getByRole('link', { name: '1 new story', exact: true }).click();
    await headlines(page).toEqual(['Tanker runs aground']);
    const feed = await page.getByRole('link', { name: 'Its Atom feed' }).getAttribute('href');
    expect((await (await fetch(feed!)).text()).match(/<entry/g)).toHaveLength(2);

    await press(page, 'Edit');
    await page.getByLabel('Name', { exact: true }).fill('Ships');
    await confirm(page, 'Save');
    await texts(page, 'h1').toEqual(['Ships']);
    await press(page, 'Remove');
    await confirm(page, 'Remove');
    await page.getByText('No watches yet').waitFor();
  });

  it('counts what is new in a watch from the last visit to that watch', async () => {
    const { origin, writer, post } = await startSite();
    for (const name of ['chess', 'ferry', 'tanker']) await post('watches', { name, query: name });
    const page = await open(origin);
    const strip = () => texts(page, '.strip a');
    await strip().toEqual(['chess ', 'ferry ', 'tanker ']);
    await writeDesk(writer);
    await glance(page);
    await strip().toEqual(['chess 1 new', 'ferry 1 new', 'tanker ']);

    // A later visit to the page, in which the chess watch alone is opened.
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await page.getByRole('link', { name: 'chess 1 new' }).click();
    await texts(page, '.row .fresh').toHaveLength(1);
    await page.reload();
    await page.getByRole('link', { name: '1 new story', exact: true }).waitFor();
    await page.getByRole('link', { name: 'crosswire' }).click();
    await strip().toEqual(['ferry 1 new', 'chess ', 'tanker ']);

    await page.getByRole('link', { name: 'ferry 1 new' }).click();
    await press(page, 'Mark all as seen');
    await page.getByText('Nothing new since your last visit').waitFor();
  });

  it("shows a story's storyline, and compares its countries", async () => {
    const { origin, writer } = await startSite({ encoder: standInEncoder });
    await writer.write('storm', [{ title: 'Storm nears Vesna', published: '2024-03-04T12:00:00.000Z' }]);
    const reports = [{ ...EN, country: 'GB' }, { ...EN, id: 'ie', source: 'Post', country: 'IE' }, AR];
    await writer.write('ferry', reports, { follows: ['storm'] });
    const page = await open(`${origin}/stories/ferry`, { timezoneId: 'UTC' });
    await texts(page, '.line .words').toEqual(['Storm nears Vesna', EN.title]);
    await texts(page, '.line li:first-child time').toEqual(['4 Mar 2024']);
    await page.getByLabel('Compare').selectOption('country');
    await texts(page, '.shared cite').toEqual([expect.stringMatching(/^(?=.*United Kingdom)(?=.*Ireland)/)]);
    await page.getByText('The country of 1 is not known').waitFor();
  });

  it('briefs, and notifies once of each new alert and briefing', async () => {
    const briefings = briefingsSetting.parse([{}]);
    const { origin, writer, runtime, post, get } = await startSite({ briefings });
    await writeDesk(writer);
    await post('watches', { name: 'Games', query: 'chess' });
    await writer.alert('chess', 'new-story');
    await eventually(async () => (await get('alerts')).items).toHaveLength(1);
    const page = await open(`${origin}/briefing`);
    await texts(page, '.rubric, .entry h4 .words').toEqual(['Games', CHESS.title, 'Other news', EN.title]);

    const { titles, clickLast } = await recordNotifications(page);
    await press(page, 'Notify me of new briefings');
    await page.getByRole('link', { name: 'Alerts' }).click();
    await press(page, 'Notify me of new alerts');
    await page.getByText('Stop notifying me').waitFor();

    await writer.alert('ferry', 'surge');
    await titles().toEqual(['crosswire', 'crosswire', EN.title]);
    const data = { ...(await get('briefing?watch=Games')), notes: ['As it was sent.'] };
    const event = { ...envelope('one', 'briefing', Date.now()), type: 'crosswire.briefing.made', data };
    const value: any = { kind: 'period', event, to: [], coveredUntil: hoursAgo(0) };
    await runtime.publish(topics.briefings, [{ key: 'briefing/one', value }]);
    await glance(page);
    await titles().toEqual(['crosswire', 'crosswire', EN.title, 'Your briefing is ready']);
    await clickLast();
    await texts(page, '.caveat, .entry h4 .words').toEqual(['As it was sent.', CHESS.title]);
  });

  it('notifies of a briefing with no schedule, once for all the days that were missed', async () => {
    const { origin, writer } = await startSite();
    await writeDesk(writer);
    const page = await open(`${origin}/briefing`);
    const { titles, clickLast } = await recordNotifications(page);
    await press(page, 'Notify me of new briefings');
    await page.getByText('Stop notifying me').waitFor();
    await page.getByLabel('Each day at').waitFor();
    const last = hoursAgo(72);
    await page.evaluate(
      (time) => localStorage.setItem('crosswire.notified', JSON.stringify([['briefings', time]])),
      last,
    );
    await glance(page);
    await titles().toEqual(['crosswire', 'Your briefing is ready']);
    await glance(page);
    await clickLast();
    expect(await page.evaluate(() => new URLSearchParams(location.search).get('since'))).toBe(last);
    await texts(page, '.entry h4 .words').toEqual([EN.title, CHESS.title]);
    await titles().toHaveLength(2);
  });

  it("counts a briefing's week back from the latest news, whichever span was chosen before", async () => {
    const { origin, writer } = await startSite();
    await writer.write('chess', [{ ...CHESS, published: '2024-03-08T12:00:00.000Z' }]);
    const page = await open(`${origin}/briefing`, { timezoneId: 'UTC' });
    await page.getByLabel('Time').selectOption({ label: 'Since my last visit' });
    await page.getByText('There is no story to tell').waitFor();
    await page.getByLabel('Time').selectOption({ label: 'The last week' });
    await texts(page, '.tally').toEqual(['1 Mar 2024, 12:00 to 8 Mar 2024, 12:00']);
    await texts(page, '[aria-label=Time] :checked').toEqual(['The last week']);
  });
}
