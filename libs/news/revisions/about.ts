import { type About, unpackDirection } from '../../events/index.ts';
import { aboutOf, type Names, type Reading, type SubjectReader, textOf } from '../subjects/index.ts';
import type { Member, StoryDraft } from './draft.ts';

/** What tells a story's subjects. */
export interface Subjects {
  reader: SubjectReader;
  /** As they are now. */
  names(): Names;
}

/** By the sample, so that it costs no more as the story grows. Each article is read once. */
export function tellAbout(draft: StoryDraft, subjects: Subjects, language: string): About | undefined {
  const names = subjects.names();
  const readings = Object.values(draft.head.sample)
    .flat()
    .flatMap(({ id }) => readingOf(draft, id, subjects.reader, names) ?? []);
  // A story that has lost its last article keeps its subjects.
  return readings.length > 0 ? aboutOf(readings, names, language) : draft.head.about;
}

function readingOf(draft: StoryDraft, id: string, reader: SubjectReader, names: Names): Reading | undefined {
  const kept = draft.readings.get(id);
  if (kept?.reader === reader.stamp && kept.names === names.stamp) return kept.reading;
  const member = draft.members.get(id);
  if (!member) return undefined;
  const article = readable(member);
  const corrections = names.correctionsIn(textOf(article), article.lang);
  const stands =
    kept?.reader === reader.stamp &&
    kept.corrections === corrections &&
    kept.reading.mentions.every(({ id: entity }) => !entity || names.get(entity));
  const lead = member.lead && {
    encoder: member.lead.encoder,
    vector: unpackDirection(member.lead.direction),
  };
  const reading = stands ? kept.reading : reader.read(article, names, lead);
  draft.readings.set(id, { reader: reader.stamp, names: names.stamp, corrections, reading });
  return reading;
}

/** More sentences than these are never within what is read. */
const SENTENCES = 12;

function readable({ part, sentences }: Member) {
  const lines = sentences.slice(1, SENTENCES).map((sentence) => sentence?.[0] ?? '');
  return { ...part, text: lines.join(' ') };
}
