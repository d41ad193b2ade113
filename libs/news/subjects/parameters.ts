import { z } from 'zod';
import { scorerSchema } from '../stories/index.ts';
import { COUNTRY_FEATURES } from './countries.ts';
import { lexiconSchema } from './lexicon.ts';
import { linearSchema } from './linear.ts';

const blendSchema = z.object({
  topic: z.tuple([z.number(), z.number()]).describe("The weights of the vector's scores and the words'."),
  routine: z.array(z.number()).length(4).describe('The same, that of a formula in the title, and a bias.'),
  country: scorerSchema(COUNTRY_FEATURES),
});

/** How the two models' scores and the other evidence become probabilities. */
export type Blend = z.infer<typeof blendSchema>;

export const subjectParametersSchema = z.object({
  countries: z.array(z.string()).describe('Those that the models score, after the topics and routine.'),
  words: linearSchema,
  byWords: blendSchema,
  byMeaning: blendSchema
    .extend({ encoder: z.string(), vector: linearSchema })
    .describe("For an article with that encoder's vector."),
  lexicon: lexiconSchema,
});

export type SubjectParameters = z.infer<typeof subjectParametersSchema>;
