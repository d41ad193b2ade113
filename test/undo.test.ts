import { describe, expect, it } from 'vitest';
import { type Command, storyOfPart, topics } from '../libs/events/index.ts';
import { Desk } from '../libs/news/stories/fixtures/desk.ts';
import { article, REPORTS } from '../libs/news/stories/fixtures/news.ts';
import { Newsroom } from '../services/alerter/fixtures/newsroom.ts';
import { eventually, serve } from '../services/api/fixtures/served.ts';
import { openDesk } from '../services/summarizer/fixtures/desk.ts';

const { ferry, bank, comet } = REPORTS;

/** Cluster, summarizer, alerter and API in a row. Each article is of an outlet of its own, and every story alerts. */
async function monitorWith(titles: Record<string, string>, followUps: string[] = []) {
  const rules = { alerts: [{ name: 'all', on: 'new-story', minPublishers: 1, followUps }] };
  const [cluster, summarizer, alerter, api] = [
    new Desk(),
    await openDesk(),
    await Newsroom.of(rules),
    await serve(),
  ];
  const held: { key: string; value: any }[] = [];
  let heard = 0;

  /** `late` names the stories whose revisions are held back, as on a partition that lags. */
  async function flow(late: string[] = []) {
    await summarizer.send(...cluster.log.splice(0).map((one): any => [one.storyId, one]));
    await summarizer.timeline.drain();
    const all = [...held.splice(0), ...summarizer.timeline.takeRecords(topics.storyParts)];
    held.push(...all.filter(({ key }) => late.includes(storyOfPart(key))));
    const parts = all.filter((part) => !held.includes(part));
    await alerter.timeline.send(topics.storyParts, ...parts.map(({ key, value }): any => [key, value]));
    const alerts = alerter.timeline.takeRecords(topics.alerts);
    await api.runtime.publish(topics.alerts, alerts);
    await api.runtime.publish(topics.storyParts, parts);
    const mark = `mark${++heard}`;
    await api.writer.write(mark, ['All before this has been read']);
    await eventually(async () => (await api.request(`/api/v1/stories/${mark}`)).status).toBe(200);
    return alerts.map(({ key }) => key);
  }
  async function command(given: Command, late?: string[]) {
    expect(cluster.clusterer.applyCommand(given)).toBeUndefined();
    cluster.reopen();
    return flow(late);
  }
  async function ask(path: string, body: object) {
    const answer = await api.post(`stories/${path}`, body);
    expect(answer.status).toBe(202);
    return command(((await answer.json()) as any).accepted);
  }
  async function open(id: string): Promise<any> {
    const story = await api.get(`stories/${id}`);
    return story.mergedInto ? open(story.mergedInto) : story;
  }
  const add = (id: string, title: string) => cluster.add(article(id, title, 0, { source: id }));
  const articlesAt = async (id: string) => (await open(id)).articles.map((one: any) => one.id).sort();

  for (const [id, title] of Object.entries(titles)) add(id, title);
  await flow();
  return { api, cluster, add, flow, command, ask, open, articlesAt };
}

describe('undoing a merge', () => {
  it('by taking the merged article out leads old links and alerts to it, and fires nothing', async () => {
    const { api, cluster, add, flow, ask, open, articlesAt } = await monitorWith({
      f0: ferry[0],
      f1: ferry[1],
      b: bank[0],
    });
    const [large, small] = [cluster.storyOf('f0'), cluster.storyOf('b')];
    expect(await ask(`${large}/merge`, { with: small })).toEqual([]);
    expect((await open(small)).merges).toEqual([{ id: small, articleIds: ['b'], byAnalyst: true }]);

    expect(await ask(`${large}/detach`, { articleId: 'b' })).toEqual([]);
    const part = await open(small);
    expect(part).toMatchObject({ mergedFrom: [small], splits: { from: { id: large, cause: 'undo' } } });
    expect(await open(large)).toMatchObject({
      mergedFrom: [],
      merges: [],
      splits: { into: [{ id: part.id }] },
    });
    const alertsOf = async (id: string) =>
      (await api.get(`alerts?story=${id}`)).items.map((one: any) => one.subject);
    expect([await alertsOf(part.id), await alertsOf(large)]).toEqual([[small], [large]]);

    add('b1', bank[1]);
    add('f2', ferry[2]);
    expect(await flow()).toEqual([]);
    expect([await articlesAt(large), await articlesAt(small)]).toEqual([
      ['f0', 'f1', 'f2'],
      ['b', 'b1'],
    ]);
  });

  it("keeps each id with its article, when the one taken out is the survivor's own", async () => {
    const { cluster, ask, articlesAt } = await monitorWith({ f: ferry[0], b: bank[0] });
    const [first, second] = [cluster.storyOf('f'), cluster.storyOf('b')];
    await ask(`${first}/merge`, { with: second });
    expect(await ask(`${first}/detach`, { articleId: 'f' })).toEqual([]);
    expect([await articlesAt(first), await articlesAt(second)]).toEqual([['f'], ['b']]);
  });

  it('takes along the ids that had merged into it, and the articles that joined for its sake', async () => {
    const titles = { f0: ferry[0], f1: ferry[1], f2: ferry[2], b: bank[0], c: comet[0] };
    const { api, cluster, add, flow, command, ask, articlesAt } = await monitorWith(titles);
    const [large, second, third] = ['f0', 'b', 'c'].map((id) => cluster.storyOf(id)) as [
      string,
      string,
      string,
    ];
    await command({ kind: 'merge', storyIds: [second, third] });
    await command({ kind: 'merge', storyIds: [second, large] });
    add('b1', bank[0]);
    await flow();
    expect(cluster.storyOf('b1')).toBe(large);
    expect((await api.post(`stories/${large}/undo`, { merged: third })).status).toBe(409);

    expect(await ask(`${large}/undo`, {})).toEqual([]);
    expect(await Promise.all([large, second, third].map(articlesAt))).toEqual([
      ['f0', 'f1', 'f2'],
      ['b', 'b1', 'c'],
      ['b', 'b1', 'c'],
    ]);
    expect((await api.post(`stories/${large}/undo`, {})).status).toBe(409);

    await ask(`${large}/merge`, { with: third });
    expect(await articlesAt(third)).toHaveLength(6);
  });

  it('is no merge to a rule that follows merges up', async () => {
    const { cluster, ask } = await monitorWith({ f: ferry[0], b: bank[0] }, ['merge']);
    const [first, second] = [cluster.storyOf('f'), cluster.storyOf('b')];
    expect(await ask(`${first}/merge`, { with: second })).toEqual([first]);
    expect(await ask(`${first}/undo`, {})).toEqual([]);
  });

  it.each(['survivor', 'merged', 'both'])('holds when the revisions of the %s come last', async (lagging) => {
    const { cluster, flow, command, articlesAt } = await monitorWith({
      f0: ferry[0],
      f1: ferry[1],
      b: bank[0],
    });
    const [large, small] = [cluster.storyOf('f0'), cluster.storyOf('b')];
    const late = { survivor: [large], merged: [small], both: [large, small] }[lagging];
    const fired = [
      ...(await command({ kind: 'merge', storyIds: [large, small] }, late)),
      ...(await command({ kind: 'undo', storyId: large, mergedId: small }, late)),
      ...(await flow()),
    ];
    expect(fired).toEqual([]);
    expect([await articlesAt(large), await articlesAt(small)]).toEqual([['f0', 'f1'], ['b']]);
  });
});

it('leaves a trail on both stories when an article is taken out', async () => {
  const { cluster, ask, open } = await monitorWith({ f0: ferry[0], f1: ferry[1] });
  const story = cluster.storyOf('f0');
  await ask(`${story}/detach`, { articleId: 'f1' });
  const part = cluster.storyOf('f1');
  expect((await open(story)).splits).toMatchObject({ into: [{ id: part, cause: 'take-out' }] });
  expect((await open(part)).splits).toMatchObject({ from: { id: story, cause: 'take-out' } });
});
