export { type SubjectLabel, subjectLabelSchema, type WithSubject } from './labels.ts';
export { scoreSubjects } from './scores.ts';
