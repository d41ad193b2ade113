import { z } from 'zod';
import { withMaskedAddresses } from '../../../../libs/sources/keys/index.ts';
import {
  deadLetters,
  type ListedLetter,
  listDeadLetters,
  sendAgain,
} from '../../../../libs/stream/dead-letters/index.ts';
import { limit } from '../../queries.ts';
import { type Letter, letterListSchema, letterSchema } from '../../shapes.ts';
import { CachedRead } from '../cached-read.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';

const MOST_LISTED = 200;
/** A record may have a megabyte. */
const EXCERPT = 2000;

function shown({ id, stage, cause, time, origin, key, value, resendable }: ListedLetter): Letter {
  const excerpt = value && withMaskedAddresses(value).slice(0, EXCERPT);
  return {
    id,
    stage,
    cause: withMaskedAddresses(cause),
    time,
    origin,
    key: key && withMaskedAddresses(key),
    excerpt,
    resendable,
  };
}

export function deadLetterRoutes({ runtime }: Backend): Route[] {
  const letters = new CachedRead(async () => {
    const { items, total } = await listDeadLetters(runtime, MOST_LISTED);
    return { items: items.map(shown), total };
  });

  async function letterOf(id: string): Promise<ListedLetter> {
    for await (const letter of deadLetters(runtime)) if (letter.id === id) return letter;
    return refuse(404, `there is no dead letter ${id}, or it was sent again already`);
  }

  return [
    route({
      method: 'get',
      path: '/api/v1/dead-letters',
      name: 'listDeadLetters',
      summary: 'What was set aside and has not been sent again, the latest first',
      query: z.strictObject({ limit: limit(MOST_LISTED, MOST_LISTED) }),
      gives: letterListSchema,
      handle: async ({ query }) => {
        const { items, total } = await letters.get();
        return { items: items.slice(0, query.limit), total };
      },
    }),
    route({
      method: 'post',
      path: '/api/v1/dead-letters/{id}/resend',
      name: 'resendDeadLetter',
      summary: 'Has it tried again. If it fails again, it comes back under a new id',
      gives: letterSchema,
      status: 202,
      otherwise: {
        404: 'There is no such letter, or it was sent again already.',
        409: 'It holds no whole record.',
      },
      handle: async ({ c }) => {
        const letter = await letterOf(c.req.param('id') as string);
        if (!letter.resendable)
          refuse(409, 'this letter holds no whole record: mend the cause at its source');
        await sendAgain(runtime, letter);
        letters.forget();
        return shown(letter);
      },
    }),
  ];
}
