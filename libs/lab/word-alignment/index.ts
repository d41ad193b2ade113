export { type AlignmentReport, type AlignOptions, alignFiles } from './files.ts';
