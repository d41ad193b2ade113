import { Failure } from '../../platform/errors/index.ts';
import type { TranslatorSettings } from './settings.ts';

/** The server works, but will not translate this text or this pair of languages. Asking again is no use. */
export class Untranslatable extends Failure {
  override name = 'Untranslatable';
}

export interface Passage {
  text: string;
  from: string;
  to: string;
}

/** How one kind of server is asked for one translation. */
export interface Protocol {
  /** After the server's address. */
  path: string;
  request(
    passage: Passage,
    settings: TranslatorSettings,
  ): { body: string; headers: Record<string, string | undefined> };
  /** The translation in a successful answer, if it is there. May throw `Untranslatable`. */
  translation(answer: unknown): string | undefined;
  /** What an answer of failure says, and whether the passage is to blame rather than the server. */
  complaint(answer: unknown): { message: string; isAboutPassage: boolean } | undefined;
}
