/** The most characters that a signature has besides the two names in it. */
const SIGNATURE_WORDS = 50;

/**
 * An item's text without what would make unrelated articles of one outlet look alike: the line "The post TITLE
 * appeared first on OUTLET", in any language. A text that only repeats the title is dropped whole.
 */
export function withoutTrailers(text: string, title: string | undefined, outlet: string | undefined): string {
  if (!title) return text;
  if (text === title) return '';
  const lastLine = text.slice(text.lastIndexOf('\n') + 1);
  const spare = lastLine.length - title.length - (outlet?.length ?? 0);
  const isSignature = outlet && spare > 0 && spare <= SIGNATURE_WORDS && lastLine.indexOf(title) > 0;
  return isSignature && lastLine.replace(title, '').includes(outlet)
    ? text.slice(0, -lastLine.length).trim()
    : text;
}
