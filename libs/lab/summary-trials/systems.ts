import type { Task } from './corpus.ts';
import type { References } from './references.ts';
import { groupsOf, type Trial } from './results.ts';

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
