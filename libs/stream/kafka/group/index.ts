export { StageCopy } from './stage-copy.ts';
