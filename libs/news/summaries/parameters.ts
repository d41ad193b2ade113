import { z } from 'zod';

const scorerSchema = z.object({
  weights: z.record(z.string(), z.number()),
  bias: z.number(),
  probe: z.array(z.number()).optional().describe("A weight for each dimension of the line's vector."),
});

export const summaryParametersSchema = z
  .object({ filler: scorerSchema })
  .default({ filler: { weights: {}, bias: -2.3 } });

/** Logistic models of what is worth quoting. */
export type SummaryParameters = z.infer<typeof summaryParametersSchema>;
