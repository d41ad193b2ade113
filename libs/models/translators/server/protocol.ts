import type { Passage } from '../backend.ts';
import type { ServerSettings } from '../settings.ts';

/** How one kind of server is asked for one translation. */
export interface Protocol {
  /** After the server's address. */
  path: string;
  /** Its name for Chinese in traditional characters, if it has models of their own for that. */
  traditionalChinese?: string;
  request(
    passage: Passage,
    settings: ServerSettings,
  ): { body: string; headers: Record<string, string | undefined> };
  /** The translation in a successful answer, if it is there. May throw `Untranslatable`. */
  translation(answer: unknown): string | undefined;
  /** What an answer of failure says, and whether the passage is to blame rather than the server. */
  complaint(answer: unknown): { message: string; isAboutPassage: boolean } | undefined;
}
