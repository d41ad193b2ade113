import type { About } from '../shapes.ts';
import { countryName, topicName } from '../wording.ts';

/** By the field of the query language, the first part of the path of its pages. */
const PATHS = { topic: 'topics', place: 'places', entity: 'names' };

export type SubjectKind = keyof typeof PATHS;

export const subjectPath = (kind: SubjectKind, id: string) => `/${PATHS[kind]}/${encodeURIComponent(id)}`;

/** A term of a query. */
export function term(field: string, value: string): string {
  return /^[\w-]+$/.test(value) ? `${field}:${value}` : `${field}:"${value.replace(/["“”«»」]/g, ' ')}"`;
}

/** What a story is about, as links to the pages of these subjects. */
export function Subjects({ about, most }: { about: About | undefined; most: number }) {
  if (!about) return null;
  const link = (kind: SubjectKind, id: string, name: string) => (
    <a key={kind + id} href={subjectPath(kind, id)} data-kind={kind}>
      <bdi>{name}</bdi>
    </a>
  );
  return (
    <p class="subjects">
      {about.topic && link('topic', about.topic, topicName(about.topic))}
      {about.countries.slice(0, most).map((code) => link('place', code, countryName(code)))}
      {about.entities.slice(0, most).map(({ id, name }) => link('entity', id, name))}
      {about.routine && <span>Routine</span>}
    </p>
  );
}
