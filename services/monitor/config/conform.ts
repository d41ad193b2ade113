import { parse } from 'yaml';
import { nearest, plain } from '../../../libs/platform/typos/index.ts';
import { choicesOf, entryOf, itemOf, keysOf, type Shape, typesOf } from './shape.ts';

export type Path = (string | number)[];
export type Complain = (path: Path, message: string) => void;

/** The library's check for repeated keys takes quadratic time. */
const LONGEST_CHECKED = 20_000;

const TRUTH: Record<string, boolean> = {
  true: true,
  yes: true,
  on: true,
  1: true,
  false: false,
  no: false,
  off: false,
  0: false,
};

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Brings settings as people type them, or as variables and flags can hold them, to the form that the schema
 * checks: keys and choices in any letter case, numbers and lists as text, one item for a list, empty values.
 */
export function conform(value: unknown, shape: Shape, complain: Complain, path: Path = []): unknown {
  if (value === null) return undefined;
  const types = typesOf(shape);
  const given =
    typeof value === 'string' && !types.includes('string') ? fromText(value.trim(), types) : value;
  const onlyList = types.length > 0 && types.every((type) => type === 'array');
  if (Array.isArray(given) || (onlyList && given !== undefined)) {
    return [given]
      .flat()
      .map((item, i) => conform(item, itemOf(shape), complain, [...path, i]))
      .filter((item) => item !== undefined);
  }
  if (isMapping(given)) return types.includes('object') ? conformKeys(given, shape, complain, path) : given;
  if (typeof given === 'string')
    return choicesOf(shape).find((choice) => plain(choice) === plain(given)) ?? given;
  const isNumeric = types.includes('number') || types.includes('integer');
  return typeof given === 'number' && !isNumeric && types.includes('string') ? String(given) : given;
}

function fromText(text: string, types: string[]): unknown {
  if (/^[[{]/.test(text) && (types.includes('array') || types.includes('object'))) return fromFlowStyle(text);
  if (types.includes('boolean') && Object.hasOwn(TRUTH, text.toLowerCase())) return TRUTH[text.toLowerCase()];
  if ((types.includes('number') || types.includes('integer')) && /^-?\d+(\.\d+)?$/.test(text))
    return Number(text);
  return types.includes('array')
    ? text
        .split(/[,;]/)
        .map((item) => item.trim())
        .filter(Boolean)
    : text;
}

/** Text that is not a whole list or mapping stays text, for the schema to refuse in its place. */
function fromFlowStyle(text: string): unknown {
  try {
    return parse(text, { maxAliasCount: 0, uniqueKeys: text.length < LONGEST_CHECKED });
  } catch {
    return text;
  }
}

function conformKeys(given: Record<string, unknown>, shape: Shape, complain: Complain, path: Path): unknown {
  const [keys, entry] = [keysOf(shape), entryOf(shape)];
  const conformed = new Map<string, unknown>();
  for (const [written, value] of Object.entries(given)) {
    const key = [...keys.keys()].find((known) => plain(known) === plain(written)) ?? written;
    const inner = keys.get(key) ?? entry;
    const where = [...path, written];
    if (!inner) complain(where, `unknown setting; did you mean ${nearest(written, keys.keys())}?`);
    else if (conformed.has(key)) complain(where, `${key} is given twice`);
    else conformed.set(key, conform(value, inner, complain, where));
  }
  return Object.fromEntries([...conformed].filter(([, value]) => value !== undefined));
}
