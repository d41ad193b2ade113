export { openServerEncoder } from './server-encoder.ts';
