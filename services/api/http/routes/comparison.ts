import { readerSchema } from '../../queries.ts';
import { type SideComparison, sideComparisonSchema } from '../../shapes.ts';
import { type Backend, type Route, readerOf, route } from '../route.ts';
import { OF_A_STORY, storyIn } from './stories.ts';

const TRANSLATION_TIME = 1000;

export function comparisonRoute(backend: Backend): Route {
  const { model, comparisons, translating } = backend;
  return route({
    method: 'get',
    path: '/api/v1/stories/{id}/comparison',
    name: 'compareStory',
    summary: 'What the countries or outlets of a story share, and what only one reports',
    query: readerSchema.extend({ by: sideComparisonSchema.shape.by.default('country') }),
    gives: sideComparisonSchema,
    otherwise: { ...OF_A_STORY, 503: 'The model is not here yet, or too many comparisons are under way.' },
    handle: async ({ query, c }): Promise<SideComparison> => {
      const id = storyIn(c, backend);
      const reading = { reader: readerOf(backend, query.reader), wait: TRANSLATION_TIME };
      const compared = await comparisons.compare(id, model.stories.parts.of(id, 'article'), query.by);
      const { items, ...more } = await translating.fill(
        compared.story ? [compared.story] : [],
        () => id,
        reading,
      );
      return { ...compared, story: items[0], ...more };
    },
  });
}
