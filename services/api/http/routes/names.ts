import { z } from 'zod';
import { nameCorrectionSchema } from '../../../../libs/events/index.ts';
import { nameDraftSchema } from '../../desk/index.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';

const listSchema = z.object({ items: z.array(nameCorrectionSchema), next: z.null() });

export function nameRoutes({ desk }: Backend): Route[] {
  const list = () => ({ items: desk.corrections, next: null });
  const path = '/api/v1/names';
  return [
    route({
      method: 'get',
      path,
      name: 'listNames',
      summary: 'Every correction of a name',
      gives: listSchema,
      handle: list,
    }),
    route({
      method: 'post',
      path,
      name: 'correctName',
      summary: "Adds or corrects a name's spellings, for search and for open stories",
      body: nameDraftSchema,
      gives: nameCorrectionSchema,
      status: 201,
      handle: ({ body }) => desk.correctName(body),
    }),
    route({
      method: 'delete',
      path: `${path}/{id}`,
      name: 'resetName',
      summary: 'Takes back all that was said of a name',
      gives: listSchema,
      otherwise: { 404: 'It has not been corrected.' },
      async handle({ c }) {
        const id = c.req.param('id') as string;
        return (await desk.resetName(id)) ? list() : refuse(404, `${id} has not been corrected`);
      },
    }),
  ];
}
