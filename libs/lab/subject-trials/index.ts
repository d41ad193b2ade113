export { type SubjectLabel, subjectLabelSchema, type WithSubject } from './labels.ts';
export { scoreSubjects } from './scores.ts';
export { readingOf, trySubjects } from './trial.ts';
