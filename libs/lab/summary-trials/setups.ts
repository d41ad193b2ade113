import { UsageError } from '../../platform/errors/index.ts';

/** How many of a story's articles a method is given. */
export interface Setup {
  /** As the thesis writes it: `10+0`, `5+5`, `5+5*`. */
  name: string;
  /** In the summary's language, from the first on. */
  own: number;
  /** In the other language, from the last back, so that in a parallel corpus 5+5 repeats no article. */
  foreign: number;
  /** The foreign articles are machine translations of those in the summary's language. */
  translated: boolean;
}

export function parseSetup(written: string): Setup {
  const name = written.toLowerCase().replace(/\s/g, '').replace(/mt$/, '*');
  const [, own, foreign, star] = /^(all|[1-9]\d*)\+(all|[1-9]\d*|0(?!\*))(\*)?$/.exec(name) ?? [];
  if (!own || !foreign) {
    throw new UsageError(`"${written}" is no set-up: expected one such as 10+0, 5+5, 5+5mt or all+all`);
  }
  const count = (text: string) => (text === 'all' ? Infinity : Number(text));
  return { name, own: count(own), foreign: count(foreign), translated: star !== undefined };
}

/** The name of the same set-up without its foreign articles. */
export function withoutForeign(name: string): string {
  return name.replace(/\+.*/, '+0');
}
