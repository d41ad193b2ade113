import { Failure } from '../../../platform/errors/index.ts';
import { jsonOf, post } from '../../../platform/http/index.ts';
import { type Passage, Untranslatable } from '../backend.ts';
import type { ServerSettings } from '../settings.ts';
import { apertium } from './apertium.ts';
import { libreTranslate } from './libretranslate.ts';
import { openAi } from './openai.ts';

export const PROTOCOLS = { libretranslate: libreTranslate, apertium, openai: openAi };

const LONGEST_COMPLAINT = 200;

/** One exchange with the server. Throws `Untranslatable`, another `Failure`, or the signal's reason. */
export async function ask(settings: ServerSettings, passage: Passage, signal?: AbortSignal): Promise<string> {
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
  return translation;
}

/** The setting may be the server's address, or the endpoint's. */
function endpoint(address: string, path: string): URL {
  const url = new URL(address);
  const base = url.pathname.replace(/(?<!\/)\/+$/, '');
  url.pathname = base.endsWith(path) ? base : base + path;
  return url;
}

/** A server may repeat the key that it refuses. */
function withoutKey(message: string, { key }: ServerSettings): string {
  return key ? message.replaceAll(key.reveal(), String(key)) : message;
}
