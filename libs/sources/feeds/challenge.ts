import { FeedError } from './feed-error.ts';

/** What the walls of Cloudflare, DataDome, Imperva, HUMAN, Akamai, AWS, Sucuri and Anubis leave in a page. */
const MARKS =
  /_cf_chl_opt|cf-browser-verification|cf-error-details|cf-turnstile|captcha-delivery\.com|Incapsula incident|px-captcha|errors\.edgesuite\.net|gokuProps|sucuri_cloudproxy|anubis_challenge|sgcaptcha|enable (?:javascript|js) and (?:cookies|disable)|verify (?:that )?you are (?:a )?human|checking your browser/i;

const TITLES =
  /<title[^<>]*>\s*(?:just a moment|attention required|access denied|are you a (?:robot|human)|one moment, please|ddos-guard|security check(?:point)?|human verification|pardon our interruption|captcha)\s*(?:[.…!?|<])/i;

/** Whether a page is a wall that keeps programs out. Ask this only of a page that lacks what was wanted. */
export function isChallenge(html: string): boolean {
  return TITLES.test(html) || MARKS.test(html);
}

export function blocked(): FeedError {
  return new FeedError('challenge', 'blocked: the site sent a page that challenges or refuses programs');
}
