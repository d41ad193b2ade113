import { z } from 'zod';

const OFFSET = /^(?:UTC|GMT)? ?[+-](?:0?\d|1[0-4])(?::?[0-5]\d)?$/i;

/** Intl takes abbreviations too, but not as people mean them: its BST is Bangladesh's, and its EST has no summer. */
function isZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone: name });
    return name.includes('/') || /^(UTC|GMT)$/i.test(name);
  } catch {
    return false;
  }
}

export const timeZone = z
  .string()
  .trim()
  .refine(
    (given) => OFFSET.test(given) || isZone(given),
    'expected a time zone such as Asia/Tokyo or +09:00',
  );
