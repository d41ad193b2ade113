export { canonicalTag, primaryTag, UNDETERMINED } from './tags.ts';
