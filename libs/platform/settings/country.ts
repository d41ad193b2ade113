import { z } from 'zod';

const CODE = /^[a-z]{2}$/i;

/** An ISO 3166 code in any letter case. */
export const country = z
  .string()
  .trim()
  .regex(CODE, 'expected a country code of two letters, such as QA')
  .toUpperCase();
