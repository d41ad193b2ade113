import { decodeHTMLStrict } from 'entities';
import type { Limits } from '../../../platform/settings/index.ts';
import { tooLarge } from '../feed-error.ts';

/** The entities of one document: HTML's, and those that it declares. External ones are never read. */
export class Entities {
  readonly #declared = new Map<string, string>();
  readonly #limits: Limits;
  #expanded = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  declare(name: string, value: string): void {
    if (!/^(amp|lt|gt|quot|apos)$/.test(name)) this.#declared.set(name, this.#expand(value));
  }

  /** A bare `&` or an unknown entity stays as written. */
  decode(text: string): string {
    return text.includes('&') ? decodeHTMLStrict(this.#expand(text)) : text;
  }

  #expand(text: string): string {
    if (this.#declared.size === 0) return text;
    return text.replace(/&([\w.:-]+);/g, (reference, name: string) => {
      const value = this.#declared.get(name);
      this.#expanded += value?.length ?? 0;
      if (this.#expanded > this.#limits.feedSize) {
        throw tooLarge('the feed, with its entities expanded,', 'feedSize', this.#limits);
      }
      return value ?? reference;
    });
  }
}
