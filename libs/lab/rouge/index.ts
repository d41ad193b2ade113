export { bordaRanking } from './borda.ts';
export { meanScore, ROUGE_METRICS, type RougeMetric, type RougeScore, rouge } from './rouge.ts';
