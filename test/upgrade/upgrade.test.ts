import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { crosswire } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { describeWithModel } from '../support/model.ts';
import { expectWholeHistory } from '../support/news.ts';
import { type Unpack, unpackStore, unpackTopicsOn } from './released.ts';
import { linkOf, startWorld } from './world.mjs';

vi.setConfig({ testTimeout: 600_000 });

const KILLER = new URL('kill-in-migration.mjs', import.meta.url);

const byId = (rows: any[]) => rows.toSorted((a, b) => (a.id < b.id ? -1 : 1));
const idsOf = (rows: any[]) => rows.map(({ id }) => id).sort();

/** What no upgrade may change of a story. */
const gistOf = ({ id, status, mergedFrom, articles }: any) => ({
  id,
  status,
  mergedFrom,
  articles: byId(articles).map(({ id, url, title, lang, published }) => ({
    id,
    url,
    title,
    lang,
    published,
  })),
});

/** This program on what the release left, twenty minutes later. */
async function upgrade(unpack: Unpack) {
  const cwd = temporaryFolder();
  const { printed, settings } = await unpack(cwd);
  const world = await startWorld(cwd, settings);
  onTestFinished(world.close);
  const place = { cwd, env: world.at('upgrade') };

  async function rows(...words: string[]) {
    const ended = await crosswire([...words, '--json'], place);
    expect(ended.status, ended.stderr).toBe(0);
    return ended.rows();
  }

  async function expectAllFound(): Promise<void> {
    expect(byId(await rows('stories'))).toMatchObject(byId(printed.stories));
    expect(byId(await rows('tail', 'alerts', '--no-follow'))).toMatchObject(byId(printed.alerts));
    const feeds = printed.feeds.map(({ url, origin, state }) => ({ url, origin, state }));
    expect(await rows('feeds', 'list')).toMatchObject(feeds);
    const survivor = printed.stories.find(({ mergedFrom }) => mergedFrom.length > 0);
    expect(await rows('stories', survivor.mergedFrom[0])).toMatchObject([{ id: survivor.id }]);
  }

  async function expectToGoOn(): Promise<void> {
    await rows('run', '--once');
    const storyOn = (slug: string) =>
      printed.stories.find(({ articles }) => articles[0].url?.endsWith(slug)).id;
    const further = { [storyOn('ferry')]: linkOf('ru', 'ferry'), [storyOn('comet')]: linkOf('de', 'comet') };

    // Each further article has joined its story, and the one that the release had yet to read has its own.
    const stories = await rows('stories');
    const old = stories.filter(({ id }) => idsOf(printed.stories).includes(id));
    const asBefore = old.map((story) => ({
      ...story,
      articles: story.articles.filter(({ url }: any) => !url || url !== further[story.id]),
    }));
    expect(byId(asBefore).map(gistOf)).toEqual(byId(printed.stories).map(gistOf));
    for (const [id, url] of Object.entries(further))
      expect(old.find((story) => story.id === id).articles).toContainEqual(expect.objectContaining({ url }));
    expect(stories.filter((story) => !old.includes(story))).toMatchObject([{ articles: [{ id: 'unread' }] }]);

    // The feeds still list all that they ever did, and none of it came again.
    const articles = await rows('tail', 'articles', '--from-start', '--no-follow');
    expect(idsOf(articles)).toEqual(idsOf(stories.flatMap((story) => story.articles)));
    await expectWholeHistory(place, stories);

    // The comet has its third publisher now, and the tram's alert was waiting for the destination.
    const alerts = await rows('tail', 'alerts', '--no-follow');
    const fired = alerts.filter(({ id }) => !idsOf(printed.alerts).includes(id));
    expect(fired).toMatchObject([{ subject: storyOn('comet') }]);
    expect(idsOf(world.delivered)).toEqual(idsOf(alerts).filter((id) => !printed.delivered.includes(id)));
    expect(idsOf(world.delivered)).toHaveLength(2);
    expect(await rows('dead-letters', 'list')).toEqual([]);
    expect((await rows('feeds', 'list')).map(({ url }) => url)).toEqual(printed.feeds.map(({ url }) => url));
  }

  /** Starts the monitor, and tells whether it came to be killed in a migration. */
  async function isKilled(more: NodeJS.ProcessEnv = {}): Promise<boolean> {
    const env = { ...place.env, NODE_OPTIONS: `${place.env.NODE_OPTIONS} --import ${KILLER}`, ...more };
    const { status, stderr } = await crosswire(['run', '--once'], { cwd, env });
    expect(status, stderr).toBe(stderr.includes('killed in a migration') ? null : 0);
    return status === null;
  }

  /** A row of another archive has the id of an article whose story had closed. */
  async function expectToTellOtherNews(): Promise<void> {
    const closed = printed.stories.find(({ status }) => status === 'closed');
    const row = {
      id: closed.articles[0].id,
      title: 'Beekeepers harvest lavender honey early',
      source: 'The Hive',
      lang: 'en',
    };
    expect((await crosswire(['replay', '-'], { ...place, input: JSON.stringify(row) })).status).toBe(0);
    const stories = await rows('stories');
    expect(gistOf(stories.find(({ id }) => id === closed.id))).toEqual(gistOf(closed));
    expect(stories.flatMap(({ articles }) => articles.map(({ title }: any) => title))).toContain(row.title);
  }

  return { expectAllFound, expectToGoOn, expectToTellOtherNews, isKilled };
}

function cases(unpack: Unpack): void {
  it('has every story, alert and feed, and goes on', async () => {
    const { expectAllFound, expectToGoOn, expectToTellOtherNews } = await upgrade(unpack);
    await expectAllFound();
    await expectToGoOn();
    await expectToTellOtherNews();
  });

  it('goes on when killed after each part of each migration', async () => {
    const { isKilled, expectToGoOn } = await upgrade(unpack);
    if (unpack === unpackStore) expect(await isKilled({ KILL_IN_FORMAT: '1' })).toBe(true);
    let kills = 0;
    while (await isKilled()) kills++;
    expect(kills).toBeGreaterThan(0);
    await expectToGoOn();
  });
}

describeWithModel('what commit 84dfc90 stored', () => {
  describe('in a folder', () => cases(unpackStore));
  describeWithKafka('on Kafka', (broker) => cases(unpackTopicsOn(broker)));
});
