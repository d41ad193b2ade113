import { z } from 'zod';
import { languageSchema, timeSchema } from './fields.ts';

/** Producers write a missing value as null, or as nothing but white space. */
const optionalText = z
  .string()
  .nullish()
  .transform((text) => (text?.trim() ? text : undefined))
  .optional();

/** A field that we added. A producer may have its own of that name, which is then ignored as unknown. */
const ours = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const provenanceSchema = z
  .object({
    feed: z.string().optional().describe('The address of the feed that listed it.'),
    feedLang: z.string().optional().describe('The language that the feed declares: a hint for detection.'),
    text: z.enum(['teaser', 'page']).optional().describe("Whether `text` is the feed's or the page's."),
    seen: timeSchema.optional().describe('When it was first seen; else the time of its record.'),
    replayed: z.boolean().optional().describe('Whether `crosswire replay` brought it.'),
    import: z
      .string()
      .max(300)
      .optional()
      .describe('The name under which `crosswire forget` knows its file.'),
    firstPoll: z.boolean().optional().describe('Whether its feed listed it already when first polled.'),
    undated: z.boolean().optional().describe('Whether `published` only stands in for a date that it lacks.'),
  })
  .describe('How crosswire came by the article. Other producers leave this out.');

export const articleSchema = z
  .object({
    id: z
      .union([z.string(), z.int().transform(String)], { error: 'expected text' })
      .nullish()
      .transform((id) => (id?.trim() ? id : undefined))
      .refine((id) => !id || (id.length <= 2048 && !/\p{Cc}/u.test(id) && id.isWellFormed()), {
        error: 'expected at most 2048 characters, and no control character',
      })
      .optional()
      .describe('Its identity, kept as given; else derived from the canonical URL or the text.'),
    title: optionalText,
    text: optionalText.describe('Plain text. A line break always ends a sentence.'),
    url: optionalText,
    source: optionalText.describe('The outlet.'),
    lang: optionalText.describe('Trusted when given, detected otherwise.'),
    published: z.string().nullish(),
    publisher: ours(z.string().min(1)).describe('Who owns the outlet. Articles of one publisher count once.'),
    country: ours(z.string().min(1)).describe("The outlet's country, as an ISO 3166 code."),
    tags: ours(z.array(z.string())),
    provenance: ours(provenanceSchema),
  })
  .refine(
    ({ title, text }) => title !== undefined || text !== undefined,
    'an article needs a title or a text',
  );

/** What a producer writes to the `articles` topic. Unknown fields are ignored. */
export type Article = z.infer<typeof articleSchema>;

export const backfillSchema = z
  .boolean()
  .describe("No news: replayed, an old item of a feed's first poll, or older than `stories.closeAfter`.");

export const importSchema = z.string().optional().describe('The file that `crosswire replay` read it from.');

export const completeArticleSchema = z.object({
  id: z.string(),
  title: z.string().describe('Empty when the article has none.'),
  text: z.string().describe('Empty when the article has none.'),
  url: z.string().optional(),
  source: z.string().optional(),
  lang: languageSchema,
  published: timeSchema,
  seen: timeSchema,
  publisher: z.string().optional(),
  country: z.string().optional(),
  tags: z.array(z.string()).optional(),
  feed: z.string().optional(),
  textFrom: z.enum(['teaser', 'page']).optional().describe('Absent when a producer gave the text.'),
  backfill: backfillSchema,
  import: importSchema,
});

/** An Article with tidy text and nothing left open: it has its id, language and date. */
export type CompleteArticle = z.infer<typeof completeArticleSchema>;

/** Every quote repeats its article's address and source, so a story's records grow with them many times over. */
const LONGEST_DETAIL = 8000;

/** Why an article is refused, if it is. */
export function refusalOf(
  article: Article,
  { articleLength }: { articleLength: number },
): string | undefined {
  const { title = '', text = '', url, source, publisher, country, tags, provenance } = article;
  const length = title.length + text.length;
  if (length > articleLength)
    return `the article has ${length} characters, and limits.articleLength allows ${articleLength}`;
  const details = { url, source, publisher, country, tags: tags?.join(), feed: provenance?.feed };
  const [name, long] = Object.entries(details).find(([, value = '']) => value.length > LONGEST_DETAIL) ?? [];
  return (
    long && `the article's ${name} has ${long.length} characters, and at most ${LONGEST_DETAIL} are allowed`
  );
}
