import { decodeBuffer } from 'encoding-sniffer';
import { isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from 'yaml';
import { codeOf, messageOf, UsageError } from '../../../libs/platform/errors/index.ts';
import { defaultLimits, formatBytes, limitsSchema } from '../../../libs/platform/settings/index.ts';
import { distance, nearest, plain } from '../../../libs/platform/typos/index.ts';
import { isMapping, type Path } from './conform.ts';
import { keysOf, type Shape } from './shape.ts';
import { checkStructure, readAtMost } from './yaml.ts';

const DEFAULT_FILE = 'crosswire.yaml';
const PREFIX = 'CROSSWIRE_';
export const CONFIG_VARIABLE = `${PREFIX}CONFIG`;
/** A variable further than this from every setting is no typo: it may hold a secret, or be Kubernetes' own. */
const TYPO_DISTANCE = 2;
/** A value that is written out takes at least so many, with its layout. */
const BYTES_A_VALUE = 4;

/** Settings from one place, as they were written. */
export interface Layer {
  values: Record<string, unknown>;
  /** Where the user wrote the setting, for a message. */
  place(path: Path): string;
}

export function fileLayer(named: string | undefined, variables: NodeJS.ProcessEnv): Layer[] {
  const file = named ?? DEFAULT_FILE;
  const sizeVariable = variableFor(['limits', 'configSize']);
  // A size that cannot be read is reported with the other variables.
  const most = limitsSchema.shape.configSize.catch(defaultLimits.configSize).parse(variables[sizeVariable]);
  let bytes: Buffer | undefined;
  try {
    bytes = readAtMost(file, most);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw new UsageError(`cannot read ${file}: ${messageOf(error)}`);
    if (named) throw new UsageError(`the configuration file ${file} does not exist`);
    return [];
  }
  if (!bytes) {
    throw new UsageError(
      `${file} is larger than ${formatBytes(most)} (limits.configSize). Keep feeds in a list that \`feeds\` names, or set ${sizeVariable}`,
    );
  }
  const text = asTyped(decodeBuffer(bytes, { defaultEncoding: 'utf-8', maxBytes: 4 }));
  const lineCounter = new LineCounter();
  // A pretty error would repeat the line, and with it perhaps a secret.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false, merge: true });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new UsageError(`${at(error.pos[0])}: not valid YAML: ${error.message}`);
  checkStructure(document.contents, most / BYTES_A_VALUE, ({ range }, why) => {
    throw new UsageError(`${at(range?.[0])}: ${why}`);
  });
  const values = valuesOf(() => document.toJS({ maxAliasCount: -1 }) ?? {}, file);
  return [{ values, place: (path) => at(offsetOf(document.contents, path)) }];
}

/** Undoes what editors and copying from a page add: other line ends, a code fence, tabs or no-break spaces as layout. */
function asTyped(text: string): string {
  // Beside lines that begin with spaces, a tab's width would be a guess.
  const spaced = /^ +[^\s#]/m.test(text) ? text : text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
  return spaced
    .replace(/\r\n?/g, '\n')
    .replace(/^`{3}\w*$/gm, '')
    .replace(/^[ \u00a0-]*(?:\w+:\u00a0+)?/gm, (layout) => layout.replaceAll('\u00a0', ' '));
}

function valuesOf(read: () => unknown, file: string): Record<string, unknown> {
  try {
    const values = read();
    if (isMapping(values)) return values;
    throw new Error('expected settings, one a line, such as "languages: [en, fr]"');
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
}

/** Where the file comes nearest to the path. */
function offsetOf(node: unknown, [step, ...rest]: Path): number | undefined {
  if (step === undefined) return undefined;
  if (isSeq(node)) {
    const item = node.items[Number(step)] as Node | undefined;
    return offsetOf(item, rest) ?? item?.range?.[0];
  }
  if (!isMap(node)) return undefined;
  const pair = node.items.findLast(
    ({ key }) => isScalar(key) && plain(String(key.value)) === plain(String(step)),
  );
  return pair && (offsetOf(pair.value, rest) ?? (pair.key as Node).range?.[0]);
}

export function variableFor(path: readonly string[]): string {
  return PREFIX + path.map((key) => key.replace(/[A-Z]/g, '_$&').toUpperCase()).join('_');
}

function pathsIn(shape: Shape): string[][] {
  return [...keysOf(shape)].flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

export function variableLayers(variables: NodeJS.ProcessEnv, shape: Shape): Layer[] {
  const paths = new Map(pathsIn(shape).map((path) => [variableFor(path), path]));
  return Object.entries(variables)
    .filter(([name, value]) => name.startsWith(PREFIX) && name !== CONFIG_VARIABLE && value)
    .sort()
    .flatMap(([name, value]) => {
      const path = paths.get(name);
      if (path) return [{ values: nest(path, value), place: () => name }];
      const meant = nearest(name, paths.keys()) ?? '';
      if (distance(name, meant) > TYPO_DISTANCE) return [];
      throw new UsageError(`${name}: unknown setting; did you mean ${meant}?`);
    });
}

/** For each flag, the dotted name of the setting that it gives, and its value if it was given. */
export type Flags = Record<string, [setting: string, value: unknown]>;

export function flagLayers(flags: Flags): Layer[] {
  return Object.entries(flags)
    .filter(([, [, value]]) => value !== undefined)
    .map(([flag, [setting, value]]) => ({ values: nest(setting.split('.'), value), place: () => flag }));
}

function nest([key = '', ...rest]: readonly string[], value: unknown): Record<string, unknown> {
  return { [key]: rest.length > 0 ? nest(rest, value) : value };
}
