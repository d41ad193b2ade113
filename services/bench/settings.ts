/** These have the same figures, so that their rows make one table. */
export const THROUGHPUT = ['clustering', 'pipeline', 'stages', 'sentences'] as const;
const PARTS = [
  'encoder',
  'revisions',
  'comparison',
  'method',
  'api',
  'alerts',
  'watches',
  'language',
] as const;

export const ON_ARTICLES = [
  ...THROUGHPUT,
  'latency',
  'store',
  'translation',
  'kafka',
  'days',
  'months',
  'cluster',
  ...PARTS,
] as const;
export const ON_FILES = [...ON_ARTICLES, 'feeds', 'pages'] as const;
export const PASSES = [...ON_FILES, 'open-stories', 'open-index', 'polling', 'reading'] as const;

export type PassName = (typeof PASSES)[number];

export const USUAL: PassName[] = ['clustering', 'pipeline', 'stages', 'latency'];
