import { expect, it } from 'vitest';
import { describeWithBrowser } from '../support/browser.ts';
import { withoutModel } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { AFTER_INGEST, credential, publish, startMonitor } from '../support/served.ts';
import { withStandIn } from '../support/stand-in.ts';
import { CHESS, confirm, EN, press, texts } from './site.ts';

/** The API alone of the built program. */
async function serve(env: NodeJS.ProcessEnv = {}) {
  const folder = temporaryFolder();
  const monitor = await startMonitor(['--only', 'api', '--data', folder], { ...withoutModel(), ...env });
  const link = (...flags: string[]) =>
    credential(['link', '--data', folder, '--port', new URL(monitor.origin).port, ...flags], env);
  return { ...monitor, link };
}

describeWithBrowser('the page of a running monitor', (open) => {
  it('signs in on the way to a link, and out again', async () => {
    const token = 'a-token-of-some-length';
    const { origin } = await serve({ CROSSWIRE_TOKEN: token });
    const page = await open(`${origin}/feeds`);
    await page.getByLabel('token').fill(token);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByText('No feeds').waitFor();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByLabel('token').waitFor();
  });

  it('tells a reader how to make a change, and goes on to it once the link is given', async () => {
    const { origin, link } = await serve();
    const page = await open(`${origin}/feeds`);
    await page.getByRole('button', { name: 'Add a feed' }).click();
    await page.getByRole('dialog').getByText('crosswire link').waitFor();
    const paste = async (text: string) => {
      await page.getByLabel('The link').fill(text);
      await page.keyboard.press('Enter');
    };
    await paste(await link('--read'));
    await page.getByText('That token only reads').waitFor();
    await paste(await link());
    await page.getByLabel('Address').waitFor();
    await confirm(page, 'Close');
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('button', { name: 'Sign in' }).waitFor();
  });

  it('signs in by a link whose token is in no address that a proxy sees', async () => {
    const token = 'a-token-with-#&%-in-it';
    const { origin } = await serve({ CROSSWIRE_TOKEN: token });
    const page = await open(`${origin}/sign-in#token=${encodeURIComponent(token)}`);
    await page.getByRole('button', { name: 'Sign out' }).waitFor();
    expect(page.url()).toBe(`${origin}/`);
  });

  it('merges two stories, undoes that, and takes an article out, with a trail', async () => {
    const store = ['--data', temporaryFolder()];
    await publish(store, EN, { ...EN, id: 'more', url: undefined, title: `${EN.title}, police say` }, CHESS);
    const { origin } = await startMonitor([...store, ...AFTER_INGEST], await withStandIn());
    const page = await open(await credential(['link', ...store, '--port', new URL(origin).port]));
    expect(page.url()).toBe(`${origin}/`);
    await page.getByText('2 articles').waitFor();
    await page.getByRole('link', { name: CHESS.title }).click();
    await page.getByRole('button', { name: 'Merge…' }).click();
    const absorbed = page.url();
    await page.getByLabel('Find the other story').fill('ferry');
    await page.getByRole('radio').check();
    await page.getByRole('dialog').getByRole('button', { name: 'Merge' }).click();
    await texts(page, '.article .words').toHaveLength(3);
    expect(page.url()).not.toBe(absorbed);

    const survivor = page.url();
    await press(page, 'Undo the merge');
    await confirm(page, 'Undo the merge');
    await texts(page, '.trail p').toEqual([`Merge undone: ${CHESS.title}`]);
    await page.goto(absorbed);
    await texts(page, 'h1').toEqual([CHESS.title]);

    await page.goto(survivor);
    await press(page, 'Take out: Ferry capsizes off Vesna, police say');
    await confirm(page, 'Take out');
    await page.locator('.trail p', { hasText: 'Taken out:' }).getByRole('link').click();
    await texts(page, '.trail p').toEqual([`Taken out of: ${EN.title}`]);
  });
});
