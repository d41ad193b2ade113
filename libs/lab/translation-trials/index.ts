export { type CheckTrial, sampleOf, tryCheck } from './check.ts';
