import type { TestBroker } from '../../support/kafka.ts';

const TOPICS = ['articles', 'embedded', 'assignments', 'summaries', 'alerts', 'dead-letters'];

/** Each of the wanted must be there exactly once, and nothing else may be. */
function exactlyOnce(where: string, found: string[], wanted = [...new Set(found)]): string[] {
  const counts = new Map(wanted.map((name) => [name, 0]));
  const strays = found.filter((name) => !counts.has(name));
  for (const name of found) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [
    ...strays.map((name) => `${where}: ${name} is unexpected`),
    ...[...counts].flatMap(([name, n]) =>
      n === 1 ? [] : `${where}: ${name} is ${n ? 'repeated' : 'missing'}`,
    ),
  ];
}

/** Each placing of an article, named so that one that comes back to a story which it left is no repeat. */
function placings(assignments: any[]): string[] {
  const departures = new Map<string, number>();
  return assignments.flatMap(({ kind, storyId, article, articleId, publisher }) => {
    const place = `${article?.id ?? articleId} in ${storyId}`;
    const left = departures.get(place) ?? 0;
    if (kind === 'removed') departures.set(place, left + 1);
    return kind === 'article' ? `${place} by ${publisher}${left > 0 ? ` (return ${left})` : ''}` : [];
  });
}

/** Each story as a subscriber would have it, who keeps its members by `changes` alone. */
function follow(events: any[], faults: string[]) {
  const stories = new Map<string, { latest: any; members: string[] }>();
  for (const { data } of events) {
    const { latest, members = [] } = stories.get(data.id) ?? {};
    if (data.revision !== (latest?.revision ?? 0) + 1) {
      faults.push(`summaries: revision ${data.revision} of ${data.id} follows ${latest?.revision}`);
    }
    const kept = members.filter((id: string) => !data.changes.articlesRemoved.includes(id));
    stories.set(data.id, { latest: data, members: [...kept, ...data.changes.articlesAdded] });
  }
  return [...stories.values()].filter(({ latest }) => latest.status !== 'merged');
}

/**
 * What is wrong with the topics, as kcat reads them, for a feed that had these links and a rule that fires
 * for every story.
 */
export async function audit(broker: TestBroker, prefix: string, links: string[]): Promise<string[]> {
  const read = async (topic: string) =>
    (await broker.records(prefix + topic)).map(({ payload }) => JSON.parse(payload!));
  const [articles = [], embedded = [], assignments = [], events = [], alerts = [], dead = []] =
    await Promise.all(TOPICS.map(read));
  const faults = dead.map(({ cause }) => `dead-letters: ${cause}`);
  const completed = embedded.flatMap(({ article }) => article ?? []);
  const ids = [...new Set<string>(completed.map(({ id }) => id))];
  const moved = new Set(assignments.flatMap(({ kind, articleId }) => (kind === 'removed' ? articleId : [])));
  const stories = follow(events, faults);
  const alerted = new Set(alerts.map(({ subject }) => subject));
  // A part that split off, or a story that an article moved to, may hold what fired for its origin.
  const unannounced = stories.filter(
    ({ latest, members }) =>
      !latest.splitFrom &&
      !members.some((id) => moved.has(id)) &&
      ![latest.id, ...latest.mergedFrom].some((id) => alerted.has(id)),
  );
  return [
    ...faults,
    ...exactlyOnce(
      'articles',
      articles.map(({ url }) => url),
      links,
    ),
    ...exactlyOnce(
      'embedded',
      completed.map(({ url }) => url),
      links,
    ),
    ...exactlyOnce('assignments', placings(assignments)),
    ...exactlyOnce(
      'summaries',
      events.map(({ id }) => id),
    ),
    ...exactlyOnce(
      'stories',
      stories.flatMap(({ members }) => members),
      ids,
    ),
    ...exactlyOnce(
      'alerts',
      alerts.map(({ id }) => id),
    ),
    ...unannounced.map(({ latest }) => `alerts: that of ${latest.id} is missing`),
  ];
}
