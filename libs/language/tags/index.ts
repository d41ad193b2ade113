export { canonicalTag, languageName, primaryTag, UNDETERMINED } from './tags.ts';
