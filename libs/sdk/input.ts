import { z } from 'zod';
import { articleSchema, type CompleteArticle, refusalOf } from '../events/index.ts';
import { language } from '../language/tags/settings.ts';
import { completeArticle } from '../news/articles/index.ts';
import { Failure } from '../platform/errors/index.ts';
import { defaultLimits } from '../platform/settings/index.ts';

export const summarizeOptions = z.strictObject({
  lang: language.default('en'),
  words: z.int().positive().optional(),
  model: z.string().min(1).optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

export const compareOptions = summarizeOptions.extend({
  by: z.enum(['language', 'source', 'country']).optional(),
});

/** `name` is what the caller knows the value as. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string) {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${[name, ...path].join('.')}: ${message}`);
  throw new Failure(problems.join('\n'));
}

/** Of articles with one id, the last counts. */
export async function completeArticles(given: unknown): Promise<CompleteArticle[]> {
  const list = checked(z.array(z.unknown()).min(1, 'expected at least one'), given, 'articles');
  const articles = new Map<string, CompleteArticle>();
  const now = Date.now();
  for (const [index, value] of list.entries()) {
    const article = checked(articleSchema, value, `articles[${index}]`);
    const refusal = refusalOf(article, defaultLimits);
    if (refusal) throw new Failure(`articles[${index}]: ${refusal}`);
    const complete = await completeArticle(article, now);
    articles.set(complete.id, complete);
  }
  return [...articles.values()];
}
