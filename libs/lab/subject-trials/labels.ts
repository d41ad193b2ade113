import { z } from 'zod';
import { NEWS_TOPICS } from '../../events/index.ts';
import type { LabelledArticle } from '../../news/stories/index.ts';

export const subjectLabelSchema = z.object({
  id: z.string(),
  topic: z.enum(NEWS_TOPICS),
  routine: z.boolean(),
  countries: z.array(z.string().regex(/^[A-Z]{2}$/)).describe('The main one first.'),
  entities: z.array(z.string()).optional().describe('By their full names in English.'),
});

/** What an article is about. */
export type SubjectLabel = z.infer<typeof subjectLabelSchema>;

export type WithSubject = Pick<LabelledArticle, 'article' | 'vectors'> & { subject: SubjectLabel };
