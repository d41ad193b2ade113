import { type Context, parseQuery } from '../../libs/news/queries/index.ts';

const WITH_SPACES = /^(-?(entity|outlet|place|country|tag|keyword):)([^\s":()]+(?: [^\s":()]+)+)$/;

/**
 * The query of a command's arguments. A shell takes the quotation marks out of `entity:"Marie Curie"`, so they are put
 * back, unless the argument is rather a whole query, as `'entity:Curie prize'` is.
 */
export function queryText(given: readonly string[], names: Context['names']): string {
  const pieces = given.map((argument) => {
    const [, prefix, field, value = ''] = WITH_SPACES.exec(argument.trim()) ?? [];
    if (!prefix || / (OR|AND|NOT) | -/.test(value)) return argument.trim();
    const quoted = `${prefix}"${value}"`;
    const isKnown = () => names.get(names.idsOf(value)[0] ?? '') !== undefined;
    const isOneValue = {
      place: () => parses(quoted),
      country: () => parses(quoted),
      entity: () => !/ \p{Ll}\S*$/u.test(value) || isKnown(),
      outlet: () => !/ \p{Ll}\S*$/u.test(value),
    }[field as string];
    return given.length > 1 || isOneValue?.() ? quoted : argument.trim();
  });
  return pieces.join(' ');
}

function parses(text: string): boolean {
  try {
    return Boolean(parseQuery(text));
  } catch {
    return false;
  }
}
