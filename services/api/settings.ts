import { secret } from '../../libs/platform/settings/index.ts';
import { briefingsSetting } from './briefings/settings.ts';

export { checkSchedules, machineZone, namedZone, STORIES } from './briefings/settings.ts';

export const briefingSettings = { briefings: briefingsSetting };

/** Long enough that guessing it over a network is hopeless, so that no client need ever be locked out. */
const SHORTEST_TOKEN = 16;

const token = secret
  .refine(
    (given) => given.reveal().length >= SHORTEST_TOKEN && /^[!-~]+$/.test(given.reveal()),
    `expected ${SHORTEST_TOKEN} or more ASCII characters without spaces, such as \`openssl rand -hex 24\` gives`,
  )
  .optional();

export const apiSettings = {
  token: token.describe(
    'The token of the page and the API, in place of the one made at the first start. Reading on loopback then needs a token too.',
  ),
  readToken: token.describe('A token that only reads, in place of the one that follows from the other.'),
};
