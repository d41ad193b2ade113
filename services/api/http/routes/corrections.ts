import { z } from 'zod';
import { type Command, commandSchema, topics } from '../../../../libs/events/index.ts';
import { mergesOf } from '../../model/index.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';
import { noSuchStory } from './stories.ts';

export const acceptedSchema = z
  .object({ accepted: commandSchema })
  .describe('The command is in the stream. Its outcome comes as revisions.');

/** An analyst's corrections. What can be refused at once is; the cluster stage has the last word. */
export function correctionRoutes(backend: Backend): Route[] {
  const { stories } = backend.model;

  function openStory(given: string): string {
    const head = stories.parts.head(stories.resolve(given)) ?? noSuchStory(backend, given);
    return head.status === 'open' ? head.id : refuse(409, 'a story that has closed can no longer be changed');
  }

  async function send(key: string, command: Command) {
    await backend.runtime.publish(topics.commands, [{ key, value: command }]);
    return { accepted: command };
  }

  const common = { method: 'post', gives: acceptedSchema, status: 202 } as const;
  return [
    route({
      ...common,
      path: '/api/v1/stories/{id}/merge',
      name: 'mergeStories',
      summary: 'Merges two open stories; the larger keeps its id',
      body: z.strictObject({ with: z.string().min(1).describe('The id of the other story.') }),
      otherwise: { 404: 'There is no such story.', 409: 'One is closed, or they are the same story.' },
      handle: ({ body, c }) => {
        const [one, other] = [openStory(c.req.param('id') as string), openStory(body.with)];
        if (one === other) refuse(409, 'these are one story already');
        return send(one, { kind: 'merge', storyIds: [one, other] });
      },
    }),
    route({
      ...common,
      path: '/api/v1/stories/{id}/detach',
      name: 'detachArticle',
      summary: 'Takes an article out of an open story, into one of its own',
      body: z.strictObject({ articleId: z.string().min(1) }),
      otherwise: {
        404: 'There is no such story or article.',
        409: 'The story is closed, or has no other article.',
      },
      handle: ({ body: { articleId }, c }) => {
        const storyId = openStory(c.req.param('id') as string);
        const ids = stories.parts.of(storyId, 'article').map(({ article }) => article.id);
        if (!ids.includes(articleId)) refuse(404, 'that article is not in this story, or no longer');
        if (ids.length === 1) refuse(409, 'that is the only article of this story');
        return send(storyId, { kind: 'detach', storyId, articleId });
      },
    }),
    route({
      ...common,
      path: '/api/v1/stories/{id}/undo',
      name: 'undoMerge',
      summary: 'Undoes a merge: its articles leave for a new story, to which the merged id then leads',
      body: z.strictObject({
        merged: z
          .string()
          .min(1)
          .optional()
          .describe("The id of one of the story's `merges`; else that in the path, or the only one."),
      }),
      otherwise: { 404: 'There is no such story.', 409: 'It is closed, or has no such merge.' },
      handle: ({ body, c }) => {
        const given = c.req.param('id') as string;
        const storyId = openStory(given);
        const articles = stories.parts.of(storyId, 'article').map(({ article }) => article);
        const ids = mergesOf(articles).map(({ id }) => id);
        if (ids.length === 0) refuse(409, 'this story has no merge to undo');
        const mergedId = body.merged ?? (given === storyId && ids.length === 1 ? (ids[0] as string) : given);
        if (!ids.includes(mergedId)) refuse(409, `name the merge to undo, one of ${ids.join(', ')}`);
        return send(storyId, { kind: 'undo', storyId, mergedId });
      },
    }),
  ];
}
