import { expect, it } from 'vitest';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeNeeding } from './support/needs.ts';
import { findProgram } from './support/programs.ts';
import { rss, startSite } from './support/site.ts';
import { startTlsProxy, startTunnel } from './support/tls.ts';

const TEXT = 'The old bridge was shut on Monday, after engineers found a crack in one of its piers.';

async function startOutlet() {
  const site = await startSite({
    '/feed': rss([{ title: 'Old bridge shut', link: '/bridge' }]),
    '/bridge': `<html><title>Old bridge shut</title><article><p>${TEXT}</p></article></html>`,
  });
  return startTlsProxy(() => site.port);
}

/** The texts that one poll of the feed brings, and what it says. */
async function poll(feed: string, variables: NodeJS.ProcessEnv) {
  const options = { cwd: temporaryFolder(), env: { ...withoutModel(), ...variables } };
  const { stderr } = await crosswire(
    ['run', '--once', '--only', 'ingest', '--port', '0', '--feeds', feed],
    options,
  );
  const articles = (await crosswire(['tail', 'articles', '--no-follow', '--json'], options)).rows();
  return { stderr, texts: articles.map(({ text }) => text) };
}

const through = (proxy: string) => ({ https_proxy: proxy, HTTPS_PROXY: proxy, no_proxy: '127.0.0.1' });

describeNeeding('openssl', findProgram('openssl') !== undefined, 'an outlet over HTTPS', () => {
  it('gives its feed and its pages', async () => {
    const { origin, certificate } = await startOutlet();
    expect((await poll(`${origin}/feed`, { NODE_EXTRA_CA_CERTS: certificate })).texts).toEqual([
      undefined,
      TEXT,
    ]);
  });

  it("gives them through a proxy's tunnel", async () => {
    const { port, certificate } = await startOutlet();
    const { host, targets } = await startTunnel(port);
    const env = { NODE_EXTRA_CA_CERTS: certificate, ...through(`http://desk:secret@${host}`) };
    expect((await poll('https://news.invalid/feed', env)).texts).toEqual([undefined, TEXT]);
    expect(new Set(targets)).toEqual(new Set(['news.invalid:443']));
  });

  it.each([
    ['a certificate that is not trusted', 'desk:secret', "the server's certificate is not trusted"],
    ["a proxy's refusal", 'desk:wrong', 'the proxy wants a login'],
  ])('names %s', async (_, login, cause) => {
    const { port, paths } = await startOutlet();
    const env = through(`http://${login}@${(await startTunnel(port)).host}`);
    const { stderr } = await crosswire(['feeds', 'inspect', 'https://news.invalid/feed'], { env });
    expect([stderr, paths]).toEqual([expect.stringContaining(cause), []]);
  });
});
