import { secret } from '../../libs/settings/index.ts';

/** Long enough that guessing it over a network is hopeless, so that no client need ever be locked out. */
const SHORTEST_TOKEN = 16;

export const apiSettings = {
  token: secret
    .refine(
      (token) => token.reveal().length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token.reveal()),
      `expected ${SHORTEST_TOKEN} or more ASCII characters without spaces, such as \`openssl rand -hex 24\` gives`,
    )
    .optional()
    .describe('What the page and the API ask for. Required where other machines can reach them.'),
};
