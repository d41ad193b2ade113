import type { About } from '../../events/index.ts';
import { countryName } from './wording.ts';

/** What a story is about, in words: its topic, whether it is routine, its countries and its names. */
export function subjectsOf(about: About | undefined): {
  kinds: string[];
  countries: string[];
  names: string[];
} {
  const { topic, routine, countries = [], entities = [] } = about ?? {};
  return {
    kinds: [...(topic ? [topic] : []), ...(routine ? ['routine'] : [])],
    countries: countries.map(countryName),
    names: entities.map(({ name }) => name),
  };
}
