import { type Direction, type Projection, type Projector, projectorOf, toDirection } from '../align/index.ts';
import { fingerprint, unpackVector, type Vectors } from '../events/index.ts';

/** The dense views: the title's vector, and that of the title together with the start of the text. */
export const VECTOR_VIEWS = ['title', 'gist'] as const;
export type VectorView = (typeof VECTOR_VIEWS)[number];
export type Placement = Record<VectorView, Direction>;

/** Where articles lie, so that distance tells events apart and not languages. */
export interface Space {
  /** Sketches that were made under another name are made again. */
  name: string;
  /** Undefined for the vectors of another encoder. */
  place(vectors: Vectors, lang: string, withText?: boolean): Placement | undefined;
}

export function spaceOf(encoder: string, projection: Projection): Space {
  return spaceBy(projectorOf(projection), encoder, fingerprint(encoder, JSON.stringify(projection)));
}

export function spaceBy(project: Projector, encoder: string, name = encoder): Space {
  return {
    name,
    place(vectors, lang, withText = true) {
      if (vectors.encoder !== encoder) return undefined;
      const title = project(unpackVector(vectors.title), lang);
      const direction = toDirection(title);
      if (!withText || !vectors.lead) return { title: direction, gist: direction };
      const gist = project(unpackVector(vectors.lead), lang);
      for (let i = 0; i < gist.length; i++) (gist[i] as number) += title[i] as number;
      return { title: direction, gist: toDirection(gist) };
    },
  };
}
