// How often each alert rule fires on archived articles and, where they have a `story` label, how truly.
// usage: crosswire replay ARTICLES.jsonl --data DIR --config scripts/bench/alerts.yaml
//        node scripts/bench/alerts.mjs ARTICLES.jsonl DIR
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/services/cli/main.js', import.meta.url));
const READER = 'en';
const [file, folder] = process.argv.slice(2);
const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function crosswire(...words) {
  const options = { maxBuffer: 2e9, encoding: 'utf8' };
  return parseLines(execFileSync(process.execPath, [MAIN, ...words, '--json', '--data', folder], options));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const articles = new Map(parseLines(readFileSync(file, 'utf8')).map((article) => [article.id, article]));
const dates = [...articles.values()].map(({ published }) => Date.parse(published));
const days = (Math.max(...dates) - Math.min(...dates)) / 86_400_000;
const truth = groupBy(
  [...articles.values()].filter(({ story }) => story),
  ({ story }) => story,
);
const alerts = crosswire('tail', 'alerts', '--from-start', '--no-follow').map(({ data }) => data);
const stories = crosswire('stories');

const storyOf = ({ storyId }) =>
  stories.find(({ id, mergedFrom }) => id === storyId || mergedFrom.includes(storyId));

/** The commonest label among the articles that the alert's story had in the end, if any has one. */
function labelOf(alert) {
  const labels = storyOf(alert).articles.flatMap(({ id }) => articles.get(id).story ?? []);
  return [...groupBy(labels, (label) => label)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** A blind spot is false if the reader's language turned up later, or is in its true story. */
function blindSpots(fired) {
  const labelled = fired.filter(labelOf);
  const isFalse = (alert) =>
    storyOf(alert).languages.includes(READER) ||
    truth.get(labelOf(alert)).some(({ lang }) => lang === READER);
  return { labelled: labelled.length, false: labelled.filter(isFalse).length };
}

/** Of the true stories with three outlets or more among their labelled articles, how often each was alerted. */
function newStories(fired) {
  const counts = groupBy(fired, labelOf);
  const large = [...truth].filter(([, members]) => new Set(members.map(({ source }) => source)).size >= 3);
  const times = large.map(([label]) => counts.get(label)?.length ?? 0);
  const having = (test) => times.filter(test).length;
  return {
    'true stories': large.length,
    never: having((n) => n === 0),
    once: having((n) => n === 1),
    more: having((n) => n > 1),
    'alerts for each': Number((times.reduce((sum, n) => sum + n, 0) / large.length).toFixed(2)),
  };
}

const AGAINST_TRUTH = { 'blind-spot': blindSpots, 'new-story': newStories };

console.log(`${articles.size} articles over ${days.toFixed(1)} days`);
for (const [rule, fired] of [...groupBy(alerts, ({ rule }) => rule)].sort(([a], [b]) => a.localeCompare(b))) {
  const rate = { alerts: fired.length, 'a day': Number((fired.length / days).toFixed(1)) };
  console.log(rule, JSON.stringify({ ...rate, ...(truth.size > 0 && AGAINST_TRUTH[fired[0].on]?.(fired)) }));
}
