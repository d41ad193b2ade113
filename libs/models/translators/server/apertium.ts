import { z } from 'zod';
import type { Protocol } from './protocol.ts';

const success = z.object({ responseData: z.object({ translatedText: z.string() }) });
const failure = z.object({ code: z.int(), explanation: z.string() });

/** Apertium APY, which takes two-letter tags as well as its own three-letter ones. */
export const apertium: Protocol = {
  path: '/translate',
  request: ({ text, from, to }, { key }) => ({
    body: new URLSearchParams({
      q: text,
      langpair: `${from}|${to}`,
      // By default it reads the text as HTML, and puts a star before each word that it does not know.
      format: 'txt',
      markUnknown: 'no',
      ...(key && { key: key.reveal() }),
    }).toString(),
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
  }),
  translation: (answer) => success.safeParse(answer).data?.responseData.translatedText,
  complaint(answer) {
    const { data } = failure.safeParse(answer);
    return data && { message: data.explanation, isAboutPassage: data.code === 400 };
  },
};
