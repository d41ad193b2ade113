/** An outlet's name is repeated in each of its articles, so a runaway one is cut. */
const LONGEST_NAME = 200;

export function outletName(name: string | undefined): string | undefined {
  return name?.slice(0, LONGEST_NAME).toWellFormed() || undefined;
}

/** A declared language, such as `pt-BR`, if it has the shape of a tag. */
export function languageTag(declared: string | undefined): string | undefined {
  return /^[a-z]{2,3}(?:[-_][a-z\d]{2,8}){0,3}(?![a-z])/i
    .exec(declared?.trim() ?? '')?.[0]
    .replaceAll('_', '-');
}
