import { tidy } from '../../language/text/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { jsonOf, post } from '../../platform/http/index.ts';
import { apertium } from './apertium.ts';
import { libreTranslate } from './libretranslate.ts';
import { openAi } from './openai.ts';
import { type Passage, Untranslatable } from './protocol.ts';
import type { TranslatorSettings } from './settings.ts';

const PROTOCOLS = { libretranslate: libreTranslate, apertium, openai: openAi };

/** Longer than any sentence. */
const LONGEST_TEXT = 2000;
const LONGEST_COMPLAINT = 200;

/** Chinese grows about fourfold in English. Anything longer than this is no translation. */
const longestFor = (text: string) => 6 * text.length + 100;

/** One exchange with the server. Throws `Untranslatable`, another `Failure`, or the signal's reason. */
export async function ask(
  settings: TranslatorSettings,
  passage: Passage,
  signal?: AbortSignal,
): Promise<string> {
  if (passage.text.length > LONGEST_TEXT) throw new Untranslatable(`it has over ${LONGEST_TEXT} characters`);
  const protocol = PROTOCOLS[settings.type];
  const request = { ...protocol.request(passage, settings), timeout: settings.timeout, signal };
  const { status, text } = await post(endpoint(settings.url, protocol.path), request);
  const answer = jsonOf(text);

  if (status !== 200) {
    const complaint = protocol.complaint(answer);
    const said = withoutKey(complaint?.message ?? '', settings).slice(0, LONGEST_COMPLAINT);
    throw complaint?.isAboutPassage
      ? new Untranslatable(said)
      : new Failure(`it answered with status ${status}${said && `: ${said}`}`);
  }
  const translation = protocol.translation(answer);
  if (translation === undefined) throw new Failure(`its answer is not one of the type ${settings.type}`);
  const line = tidy(translation).replaceAll('\n', ' ');
  if (line === '' || line.length > longestFor(passage.text))
    throw new Untranslatable('the answer is no translation');
  return line;
}

/** The setting may be the server's address, or the endpoint's. */
function endpoint(address: string, path: string): URL {
  const url = new URL(address);
  const base = url.pathname.replace(/(?<!\/)\/+$/, '');
  url.pathname = base.endsWith(path) ? base : base + path;
  return url;
}

/** A server may repeat the key that it refuses. */
function withoutKey(message: string, { key }: TranslatorSettings): string {
  return key ? message.replaceAll(key.reveal(), String(key)) : message;
}
