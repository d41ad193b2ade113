import type { HttpClient, Reach } from '../../libs/platform/http/index.ts';
import { FetchFailure, originOf, refusalOf } from '../../libs/sources/fetching/index.ts';
import { defineEffect, type Performer } from '../../libs/stream/index.ts';
import type { Parsers } from './parsers.ts';
import type { IngestSettings } from './settings.ts';
import type { Sites } from './sites.ts';

/** Pages that wait to be parsed are held in memory, so this is far below the number of polls. */
const CONCURRENCY = 32;
/** Fewer than a browser opens. */
const HOST_CONCURRENCY = 4;

export interface PageRequest {
  url: string;
  reach: Reach;
  attempt: number;
}

export interface PageText {
  title?: string;
  text: string;
}

export const page = defineEffect<PageRequest, PageText>('page');

export function createPageReader(
  http: HttpClient,
  parsers: Parsers,
  sites: Sites,
  { limits, fullText }: IngestSettings,
): Performer<PageRequest, PageText> {
  return {
    effect: page,
    concurrency: CONCURRENCY,
    laneConcurrency: HOST_CONCURRENCY,
    laneGap: fullText.hostGap,

    async perform({ url, reach }, signal) {
      const document = await sites.visit(new URL(url), reach, signal, async () => {
        const response = await http.get(url, {
          size: { bytes: limits.pageSize, setting: 'limits.pageSize' },
          headers: { accept: 'text/html, application/xhtml+xml' },
          reach,
          beforeRedirect: (target) => sites.check(target, reach),
          signal,
        });
        if (response.status >= 300) throw refusalOf(response);
        return response;
      });
      if (isDiversion(new URL(url), new URL(document.url))) {
        throw new FetchFailure('blocked', 'it redirects to a front, consent or login page');
      }
      const type = document.headers['content-type'];
      if (type && !/html|xml/i.test(type))
        throw new FetchFailure('not-a-feed', `it is not a web page but ${type}`);
      return parsers.readPage(document.body, { ...originOf(document), limits });
    },
  };
}

/** Whether a redirect ended on the front page, or on a wall that keeps the address to return to. */
function isDiversion(asked: URL, answered: URL): boolean {
  if (answered.pathname === asked.pathname) return false;
  if (answered.pathname === '/' && answered.search === '') return true;
  return (
    asked.pathname !== '/' &&
    [...answered.searchParams.values()].some((value) => value.includes(asked.pathname))
  );
}
