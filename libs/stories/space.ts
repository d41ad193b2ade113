import { normalize, type Projection, Projector } from '../align/index.ts';
import { fingerprint, unpackVector, type Vectors } from '../events/index.ts';
import { type Placement, toDirection } from './direction.ts';

/** Where articles lie, so that distance tells events apart and not languages. */
export interface Space {
  /** Sketches that were made under another name are made again. */
  name: string;
  /** Undefined for the vectors of another encoder. */
  place(vectors: Vectors, lang: string, withText?: boolean): Placement | undefined;
}

export function spaceOf(encoder: string, projection: Projection): Space {
  const projector = new Projector(projection);
  return {
    name: fingerprint(encoder, JSON.stringify(projection)),
    place(vectors, lang, withText = true) {
      if (vectors.encoder !== encoder) return undefined;
      const title = projector.project(unpackVector(vectors.title), lang);
      const direction = toDirection(title);
      if (!withText || !vectors.lead) return { title: direction, gist: direction };
      const gist = projector.project(unpackVector(vectors.lead), lang);
      for (let i = 0; i < gist.length; i++) (gist[i] as number) += title[i] as number;
      return { title: direction, gist: toDirection(normalize(gist)) };
    },
  };
}
