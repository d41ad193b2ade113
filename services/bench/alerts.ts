import { type Alert, articleId, topics } from '../../libs/events/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';
import { alerterSettings } from '../alerter/settings.ts';
import { readStories } from '../monitor/stored-stories.ts';
import { commonest, daysOf, mean, type Rows } from './measure.ts';
import { type Rig, replay } from './rig.ts';

const at = (on: string, ...counts: number[]) =>
  counts.map((n) => ({ name: `${on} ${n}`, on, minPublishers: n }));
const after = (wait: string) => ({ ...at('blind-spot', 5)[0], name: `blind-spot 5 after ${wait}`, wait });

/** Each rule at its default, and at the values beside it. */
const RULES = alerterSettings.alerts.parse([
  ...[...at('new-story', 2, 3, 5, 8), ...at('new-language', 1, 5, 10), ...at('surge', 4, 6, 10)],
  ...[...at('figures-differ', 1), ...at('blind-spot', 5, 8), after('2h'), after('12h')],
]);

/** How often each rule fires on archived articles and, where they are labelled, how truly. */
export async function* alerts(rig: Rig): Rows {
  const { articles, labels, runtime, settings } = rig;
  settings.alerts = RULES;
  await replay(rig);
  const all: Alert[] = [];
  for await (const { value } of runtime.read(topics.alerts, { follow: false })) all.push(value.data);
  const stories = await readStories(runtime, rig.signal);
  const members = new Map(
    stories.flatMap((story) => [story.id, ...story.mergedFrom].map((id) => [id, story.articles])),
  );
  const truth = groupBy(articles, (article) => labels.get(articleId(article)));
  truth.delete(undefined);

  /** The commonest label among the articles that the alert's story had in the end. */
  const labelOf = ({ storyId }: Alert) =>
    commonest(members.get(storyId)?.flatMap(({ id }) => labels.get(id) ?? []) ?? [])[0]?.value;

  /** A blind spot is false if a reader's language turned up later, or is in its true story. */
  function blindSpots(fired: Alert[]) {
    const labelled = fired
      .filter(labelOf)
      .map((alert) => [members.get(alert.storyId), truth.get(labelOf(alert))].flat());
    const wrong = labelled.filter((own) =>
      own.some((article) => settings.languages.includes(article?.lang ?? '')),
    );
    return { labelled: labelled.length, false: wrong.length };
  }

  /** Of the true stories with three outlets or more, how often each was alerted. */
  function newStories(fired: Alert[]) {
    const byLabel = groupBy(fired, labelOf);
    const large = [...truth].filter(([, own]) => new Set(own.map(({ source }) => source)).size >= 3);
    const counts = large.map(([label]) => byLabel.get(label)?.length ?? 0);
    const [never, once, more] = [0, 1, 2].map(
      (n) => counts.filter((count) => Math.min(count, 2) === n).length,
    );
    return { trueStories: counts.length, never, once, more, alertsForEach: mean(counts) };
  }

  for (const { name, on } of RULES) {
    const fired = all.filter(({ rule }) => rule === name);
    const score = on === 'blind-spot' ? blindSpots : on === 'new-story' ? newStories : undefined;
    yield {
      what: name,
      alerts: fired.length,
      aDay: fired.length / daysOf(articles),
      ...(truth.size && score?.(fired)),
    };
  }
}
