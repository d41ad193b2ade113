import { fingerprint, unpackVector, type Vectors } from '../../events/index.ts';
import {
  type Direction,
  type Projection,
  type Projector,
  projectorOf,
} from '../../vectors/projection/index.ts';

/** Where articles lie, so that distance tells events apart and not languages. */
export interface Space {
  /** Sketches that were made under another name are made again. */
  name: string;
  encoder: string;
  /** An article's gist. Undefined for the vector of another encoder. */
  place(vectors: Vectors, lang: string): Direction | undefined;
}

export function spaceOf(encoder: string, projection: Projection): Space {
  return spaceBy(projectorOf(projection), encoder, fingerprint(encoder, JSON.stringify(projection)));
}

export function spaceBy(project: Projector, encoder: string, name = encoder): Space {
  return {
    name,
    encoder,
    place: (vectors, lang) =>
      vectors.encoder === encoder ? project(unpackVector(vectors.lead), lang) : undefined,
  };
}
