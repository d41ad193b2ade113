const setOf = (names: string) => new Set(names.split(/\s+/));

/** HTML elements that start a new line. */
export const BLOCK =
  setOf(`address article aside blockquote body br caption center dd details div dl dt fieldset
  footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody tfoot thead tr ul`);

/** HTML elements whose content is not part of an article's prose. */
export const UNSPOKEN =
  setOf(`audio button canvas figcaption head iframe noscript object rp rt script select style
  svg template textarea video`);

/** HTML elements that have no content. */
export const VOID = setOf('area base br col embed hr img input link meta param source track wbr');

/** HTML elements that need no end tag, so that they say nothing about depth. */
export const UNCLOSED = new Set([...VOID, ...setOf('dd dt li option p td th tr')]);

const INLINE =
  setOf(`a abbr acronym b bdi bdo big cite code del dfn em figure font i ins kbd label mark nobr picture
  q rb ruby s samp small span strike strong sub sup time title tt u var`);

export function isHtmlElement(name: string): boolean {
  return INLINE.has(name) || BLOCK.has(name) || UNCLOSED.has(name) || UNSPOKEN.has(name);
}
