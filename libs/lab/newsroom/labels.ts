import { z } from 'zod';
import type { CompleteArticle, Quote } from '../../events/index.ts';

/** A line is named `ARTICLE.N`, and line 0 is the headline. */
const lineNames = z.array(z.string());

export const storyLabelSchema = z.object({
  story: z.string(),
  strays: z.array(z.string()).describe('The articles that are about another event.'),
  facts: z.record(z.string(), z.string()),
  lines: z
    .record(z.string(), z.array(z.int()))
    .describe('The facts of each line but those of strays, its main point first. Filler has none.'),
  titles: z.object({ good: z.array(z.string()), fair: z.array(z.string()) }),
  leads: lineNames.describe('The lines that could open a summary.'),
  figures: z.array(z.object({ what: z.string(), lines: lineNames })),
});

export type StoryLabel = z.infer<typeof storyLabelSchema>;

/** A group of articles, labelled line by line. */
export interface LabelledStory {
  label: StoryLabel;
  /** Each has one line of `text` for each sentence that was labelled. */
  articles: readonly CompleteArticle[];
}

type Quoted = Pick<Quote, 'articleId' | 'text'>;

export function linesOf({ title, text }: CompleteArticle): string[] {
  return [title, ...text.split('\n')];
}

export function articleOfLine(name: string): string {
  return name.slice(0, name.lastIndexOf('.'));
}

/** What a label names that its articles lack, if anything. */
export function faultOf({ label, articles }: LabelledStory): string | undefined {
  const names = new Set(articles.flatMap((one) => linesOf(one).map((_, at) => `${one.id}.${at}`)));
  const unknown = Object.keys(label.lines).find((name) => !names.has(name));
  if (unknown) return `story ${label.story} has no line ${unknown}`;
  const unlabelled = label.leads.find((name) => !label.lines[name]);
  return unlabelled && `the lead ${unlabelled} is not among the lines of story ${label.story}`;
}

/** The name of the line that a quote is, or is part of; else of the longest line that it holds. */
export function lineOf({ articles }: LabelledStory, { articleId, text }: Quoted): string | undefined {
  const article = articles.find(({ id }) => id === articleId);
  const quoted = squeeze(text);
  const fits = (article ? linesOf(article) : []).map(squeeze).flatMap((line, at) => {
    const closeness = Number(line.includes(quoted)) * 2 + Number(quoted.includes(line));
    return line && closeness > 0 ? { at, closeness, length: line.length } : [];
  });
  const [best] = fits.sort((a, b) => b.closeness - a.closeness || b.length - a.length);
  return best && `${articleId}.${best.at}`;
}

/** The facts that a quote states, its main point first. Filler and a stray's lines state none. */
export function factsOf(story: LabelledStory, quote: Quoted): number[] {
  return story.label.lines[lineOf(story, quote) ?? ''] ?? [];
}

/** For each fact that is some line's main point, the languages that state it. */
export function mainPointsOf({ label, articles }: LabelledStory): Map<number, Set<string>> {
  const lines = Object.entries(label.lines);
  const points = new Map(
    lines.flatMap(([, facts]) => facts.slice(0, 1).map((fact) => [fact, new Set<string>()])),
  );
  for (const [name, facts] of lines) {
    const lang = articles.find(({ id }) => id === articleOfLine(name))?.lang ?? 'und';
    for (const fact of facts) points.get(fact)?.add(lang);
  }
  return points;
}

function squeeze(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}
