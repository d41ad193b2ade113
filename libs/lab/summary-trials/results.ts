import { groupsOf } from '../../platform/collections/index.ts';
import {
  bordaRanking,
  meanScore,
  ROUGE_METRICS,
  type RougeMetric,
  type RougeScore,
  rouge,
} from '../rouge/index.ts';
import { type Task, withoutForeign } from './corpus.ts';

type Scores = Record<RougeMetric, RougeScore>;

/** The reference summaries of each story in each language. */
export class References {
  readonly #byTask = new Map<string, Task & { texts: string[] }>();

  add({ story, lang }: Task, text: string): void {
    const entry = this.#byTask.get(`${lang} ${story}`) ?? { story, lang, texts: [] };
    entry.texts.push(text);
    this.#byTask.set(`${lang} ${story}`, entry);
  }

  /** Story by story. */
  get tasks(): Task[] {
    return [...this.#byTask.values()]
      .map(({ story, lang }) => ({ story, lang }))
      .sort((a, b) => a.story.localeCompare(b.story, 'en'));
  }

  score({ story, lang }: Task, summary: string): Scores {
    const texts = this.#byTask.get(`${lang} ${story}`)?.texts ?? [];
    return Object.fromEntries(
      ROUGE_METRICS.map((metric) => [metric, rouge(metric, summary, texts)]),
    ) as Scores;
  }
}

/** A method under a set-up, or another system, which has none. */
interface Entrant {
  method: string;
  setup?: string;
}

/** One summary, scored. */
export interface Trial extends Entrant, Task {
  scores: Scores;
}

export interface Score extends Entrant, RougeScore {
  lang: string;
  metric: RougeMetric;
  stories: number;
}

export interface Rank extends Entrant {
  points: number;
}

/** What foreign articles add to a method's recall. */
export interface Gain extends Entrant {
  against: string;
  gain: number;
  /** Over stories, since a story's languages are not independent. Null with one story. */
  standardError: number | null;
}

export const entrantKey = ({ method, setup }: Entrant) => JSON.stringify([method, setup]);

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each entrant's mean over stories, by language and metric. */
export function scoresOf(trials: readonly Trial[]): Score[] {
  return groupsOf(trials, (trial) => entrantKey(trial) + trial.lang).flatMap((group) => {
    const [{ method, setup, lang }] = group;
    return ROUGE_METRICS.map((metric) => {
      const score = meanScore(group.map(({ scores }) => scores[metric]));
      return { method, setup, lang, metric, stories: group.length, ...score };
    });
  });
}

/** The Borda count by recall, each language being one contest. Best first. */
export function ranksOf(scores: readonly Score[], metric: RougeMetric): Rank[] {
  const compared = scores.filter((score) => score.metric === metric);
  const contests = groupsOf(compared, ({ lang }) => lang).map(
    (contest) => new Map(contest.map((score) => [entrantKey(score), score.recall])),
  );
  const entrants = new Map(compared.map((score) => [entrantKey(score), score]));
  return bordaRanking(contests).map(({ name, points }) => {
    const { method, setup } = entrants.get(name) as Score;
    return { method, setup, points };
  });
}

/** Compares, summary by summary, each set-up that has foreign articles with the same without them. */
export function gainsOf(trials: readonly Trial[], metric: RougeMetric): Gain[] {
  const keyOf = ({ method, setup, story, lang }: Trial) => JSON.stringify([method, setup, story, lang]);
  const recalls = new Map(trials.map((trial) => [keyOf(trial), trial.scores[metric].recall]));
  const pairs = trials.flatMap((trial) => {
    const against = trial.setup && withoutForeign(trial.setup);
    const before = recalls.get(keyOf({ ...trial, setup: against }));
    if (!against || against === trial.setup || before === undefined) return [];
    return [{ ...trial, against, gain: trial.scores[metric].recall - before }];
  });
  return groupsOf(pairs, entrantKey).map((group) => {
    const [{ method, setup, against }] = group;
    const byStory = groupsOf(group, ({ story }) => story).map((all) => mean(all.map(({ gain }) => gain)));
    const gain = mean(byStory);
    const spread = mean(byStory.map((one) => (one - gain) ** 2));
    const standardError = byStory.length > 1 ? Math.sqrt(spread / (byStory.length - 1)) : null;
    return { method, setup, against, gain, standardError };
  });
}

/** A summary that another system made. */
export interface SystemSummary extends Task {
  system: string;
  text: string;
}

/** A system is scored in each language that it entered. A story that it left out there counts as zero. */
export function scoreSystems(
  summaries: readonly SystemSummary[],
  references: References,
  tasks: readonly Task[],
): Trial[] {
  return groupsOf(summaries, ({ system, lang }) => `${lang} ${system}`).flatMap((entered) => {
    const [{ system, lang }] = entered;
    const texts = new Map(entered.map(({ story, text }) => [story, text]));
    return tasks
      .filter((task) => task.lang === lang)
      .map((task) => ({
        ...task,
        method: system,
        scores: references.score(task, texts.get(task.story) ?? ''),
      }));
  });
}
