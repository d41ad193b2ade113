import type { PartArticle, WholeStory } from '../../../../libs/events/index.ts';
import { parseDate } from '../../../../libs/language/dates/index.ts';
import { Failure, UsageError } from '../../../../libs/platform/errors/index.ts';
import { importOf } from '../../archives.ts';

const DAY = 86_400_000;

/** Which stories are to go, as the user wrote it. */
export interface Selection {
  ids: string[];
  import?: string[];
  since?: string;
  until?: string;
}

export interface Choice {
  chosen: WholeStory[];
  /** Stories that stay, since only some of their articles were named. */
  mixed: WholeStory[];
}

export interface Import {
  import: string;
  articles: number;
  stories: number;
  from: string;
  to: string;
}

/** Among stories that were not merged into another. */
export function choose(stories: readonly WholeStory[], selection: Selection): Choice {
  if (selection.ids.length > 0) {
    if (selection.import || selection.since !== undefined || selection.until !== undefined)
      throw new UsageError('name the stories either by id, or by --import, --since and --until');
    return { chosen: [...new Set(selection.ids.map((id) => storyOf(id, stories)))], mixed: [] };
  }
  const names = importsOf(stories).map((found) => found.import);
  const imports = selection.import?.map((given) => importNamed(given, names));
  const since = selection.since === undefined ? Number.NEGATIVE_INFINITY : timeOf('--since', selection.since);
  const until = selection.until === undefined ? Number.POSITIVE_INFINITY : endOf(selection.until);
  if (since > until) throw new UsageError('--since is later than --until');
  const isNamed = (article: PartArticle) => {
    const time = Date.parse(article.published);
    return (imports?.includes(article.import ?? '') ?? true) && time >= since && time <= until;
  };
  const touched = stories.filter(({ articles }) => articles.some(isNamed));
  return {
    chosen: touched.filter(({ articles }) => articles.every(isNamed)),
    mixed: touched.filter(({ articles }) => !articles.every(isNamed)),
  };
}

export function importsOf(stories: readonly WholeStory[]): Import[] {
  const imports = new Map<string, { dates: string[]; stories: Set<string> }>();
  for (const { id, articles } of stories) {
    for (const { import: name, published } of articles) {
      if (name === undefined) continue;
      const found = imports.get(name) ?? { dates: [], stories: new Set() };
      imports.set(name, found);
      found.dates.push(published);
      found.stories.add(id);
    }
  }
  return Array.from(imports, ([name, found]) => {
    const dates = found.dates.sort();
    const [from = '', to = ''] = [dates[0], dates.at(-1)];
    return { import: name, articles: dates.length, stories: found.stories.size, from, to };
  }).sort((a, b) => (a.import < b.import ? -1 : 1));
}

/** The id of a merged story stands for the story that it has become part of, as it does everywhere. */
function storyOf(id: string, stories: readonly WholeStory[]): WholeStory {
  const story = stories.find((one) => one.id === id || one.mergedFrom.includes(id));
  if (!story) throw new Failure(`there is no story ${id}`);
  return story;
}

/** By its name in the list, by its path, or by the file's name if no other import has it. */
function importNamed(given: string, names: readonly string[]): string {
  const exact = [given, importOf(given)].find((name) => names.includes(name));
  const fileOf = (name: string) => name.replace(/@\w{6}$/, '');
  const [only, ...others] = exact
    ? [exact]
    : names.filter((name) => fileOf(name) === fileOf(importOf(given)));
  if (only === undefined) throw new Failure(`there is no import ${given}; forget alone lists them`);
  if (others.length > 0)
    throw new Failure(`${given} may be any of ${[only, ...others].join(', ')}; name one`);
  return only;
}

function timeOf(flag: string, given: string): number {
  const reading = parseDate(given);
  if (reading.time === undefined) throw new UsageError(`${flag}: ${reading.problem}; write it as 2026-01-31`);
  return reading.time;
}

function endOf(given: string): number {
  const time = timeOf('--until', given);
  return time % DAY === 0 && !given.includes(':') ? time + DAY - 1 : time;
}
