import { z } from 'zod';

export const parametersSettings = {
  parameters: z
    .string()
    .min(1)
    .optional()
    .describe('A file made by `crosswire calibrate`, to use in place of the shipped one.'),
};

export interface ParametersSettings {
  parameters?: string | undefined;
}
