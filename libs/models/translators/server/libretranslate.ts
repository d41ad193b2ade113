import { z } from 'zod';
import type { Protocol } from './protocol.ts';

const success = z.object({ translatedText: z.string() });
const failure = z.object({ error: z.string() });

/** The status does not tell: a missing key is a 400 too, and some versions give a 500 for a missing pair. */
const ABOUT_PASSAGE =
  /is not supported|is not available as a target|exceeds text limit|^Cannot translate text/;

/** Its models know Norwegian by the tag of Bokmål. */
const CODES: Record<string, string> = { und: 'auto', no: 'nb' };

export const libreTranslate: Protocol = {
  path: '/translate',
  traditionalChinese: 'zt',
  request: ({ text, from, to }, { key }) => ({
    body: JSON.stringify({
      q: text,
      source: CODES[from] ?? from,
      target: CODES[to] ?? to,
      format: 'text',
      api_key: key?.reveal(),
    }),
    // Its errors come in the language that is asked for.
    headers: { 'accept-language': 'en' },
  }),
  translation: (answer) => success.safeParse(answer).data?.translatedText,
  complaint(answer) {
    const message = failure.safeParse(answer).data?.error;
    return message === undefined ? undefined : { message, isAboutPassage: ABOUT_PASSAGE.test(message) };
  },
};
