import { muteSchema } from '../../../../libs/events/index.ts';
import { muteDraftSchema } from '../../desk/index.ts';
import { type MuteList, muteListSchema } from '../../following.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';

export function muteRoutes({ desk }: Backend): Route[] {
  const list = (): MuteList => ({ items: desk.mutes, next: null });
  const path = '/api/v1/mutes';
  return [
    route({
      method: 'get',
      path,
      name: 'listMutes',
      summary: 'Every mute',
      gives: muteListSchema,
      handle: list,
    }),
    route({
      method: 'post',
      path,
      name: 'addMute',
      summary: 'Hides a topic, a name or an outlet from the page, alerts and briefings',
      body: muteDraftSchema,
      gives: muteSchema,
      status: 201,
      handle: ({ body }) => desk.addMute(body),
    }),
    route({
      method: 'delete',
      path,
      name: 'removeMute',
      summary: 'Shows it again',
      query: muteDraftSchema,
      gives: muteListSchema,
      otherwise: { 404: 'It is not muted.' },
      handle: async ({ query }) =>
        (await desk.removeMute(query)) ? list() : refuse(404, `the ${query.of} ${query.value} is not muted`),
    }),
  ];
}
