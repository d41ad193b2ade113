import { primaryTag } from '../../language/tags/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { ROUGE_METRICS, type RougeMetric } from '../rouge/index.ts';
import { allMethodNames, type MethodSettings, methodName, methodNamed } from '../thesis/index.ts';
import { parseSetup, type Setup } from './corpus.ts';

/** The flags of `eval summaries`, as they were typed. */
export interface PlanOptions {
  method?: string;
  vectors?: string;
  similarity?: string;
  strategy?: string;
  methods?: string;
  setups: string;
  lang?: string;
  with: string;
  words: string;
  metric: string;
}

export interface Plan {
  methods: ReadonlyMap<string, MethodSettings>;
  setups: Setup[];
  /** Undefined for all. */
  languages?: string[];
  foreign: string[];
  words: number;
  metric: RougeMetric;
}

function listOf(flag: string, text: string): string[] {
  const items = text.split(/[,;]/).map((item) => item.trim().toLowerCase());
  if (!items.some(Boolean)) throw new UsageError(`${flag} names nothing`);
  return [...new Set(items.filter(Boolean))];
}

function languagesOf(flag: string, text: string): string[] {
  return listOf(flag, text).map((given) => {
    const tag = primaryTag(given);
    if (!tag) throw new UsageError(`${flag}: expected a language tag such as en, not "${given}"`);
    return tag;
  });
}

function methodsOf(options: PlanOptions, settings: MethodSettings): Map<string, MethodSettings> {
  if (options.methods === undefined) return new Map([[methodName(settings), settings]]);
  if (options.method || options.vectors || options.similarity || options.strategy) {
    throw new UsageError('with --methods, the choices are part of each name, as in pagerank:idf:wmd:b');
  }
  const names = listOf('--methods', options.methods).flatMap((name) =>
    name === 'all' ? allMethodNames(settings) : name,
  );
  return new Map(names.map((name) => methodNamed(name, settings)).map((one) => [methodName(one), one]));
}

/** Throws a UsageError for a flag that makes no sense. */
export function planOf(options: PlanOptions, settings: MethodSettings): Plan {
  const words = Number(options.words);
  if (!Number.isInteger(words) || words < 1) {
    throw new UsageError(`--words: expected a whole number above 0, not "${options.words}"`);
  }
  const metricName = options.metric.toUpperCase().replace(/^(ROUGE-?)?/, 'ROUGE-');
  const metric = ROUGE_METRICS.find((known) => known === metricName);
  if (!metric) throw new UsageError(`--metric: expected 1, 2, l or su4, not "${options.metric}"`);
  const setups = listOf('--setups', options.setups).map(parseSetup);
  return {
    methods: methodsOf(options, settings),
    setups: [...new Map(setups.map((setup) => [setup.name, setup])).values()],
    languages: options.lang === undefined ? undefined : languagesOf('--lang', options.lang),
    foreign: languagesOf('--with', options.with),
    words,
    metric,
  };
}
