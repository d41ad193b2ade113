import { expect, it } from 'vitest';
import { describeWithBrowser } from '../support/browser.ts';
import { withoutModel } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { AFTER_INGEST, credential, publish, startMonitor } from '../support/served.ts';
import { withStandIn } from '../support/stand-in.ts';
import { CHESS, EN, texts } from './site.ts';

/** The API alone of the built program. */
async function serve(env: NodeJS.ProcessEnv = {}) {
  const folder = temporaryFolder();
  const monitor = await startMonitor(['--only', 'api', '--data', folder], { ...withoutModel(), ...env });
  const link = (...flags: string[]) =>
    credential(['link', '--data', folder, '--port', new URL(monitor.origin).port, ...flags], env);
  return { ...monitor, link };
}

describeWithBrowser('the page of a running monitor', (open) => {
  it('signs in on the way to a link, and adds and removes a feed', async () => {
    const token = 'a-token-of-some-length';
    const { origin } = await serve({ CROSSWIRE_TOKEN: token });
    const page = await open(`${origin}/feeds`);
    await page.getByLabel('token').fill(token);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByRole('button', { name: 'Add a feed' }).click();
    await page.getByLabel('Address').fill('example.org/world.rss');
    await page.keyboard.press('Enter');
    await texts(page, '.feeds .address').toEqual(['https://example.org/world.rss']);
    await page.getByRole('button', { name: 'Remove example.org' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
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
    await page.getByLabel('Address').fill('example.org/world.rss');
    await page.keyboard.press('Enter');
    await texts(page, '.feeds .address').toEqual(['https://example.org/world.rss']);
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

  it('merges two stories and takes an article out, through the stream', async () => {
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

    await page.getByRole('button', { name: `Take out: ${CHESS.title}` }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Take out' }).click();
    await texts(page, '.article .words').toHaveLength(2);
  });
});
