import type { z } from 'zod';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { conform, isMapping, type Path } from './conform.ts';
import { CONFIG_VARIABLE, type Flags, fileLayer, flagLayers, type Layer, variableLayers } from './layers.ts';
import { checkedSettings, type Settings, settingsSchema } from './schema.ts';
import { shapeOf } from './shape.ts';

/** With more, it is some other file, and to place each takes a search of it. */
const MOST_PROBLEMS = 20;
const LONGEST_NAME = 200;

export interface Sources {
  file?: string;
  variables: NodeJS.ProcessEnv;
  flags: Flags;
}

/** The file, then the variables, then the flags; the later wins. Throws a UsageError that lists all that is wrong. */
export function loadSettings({ file, variables, flags }: Sources): Settings {
  const shape = shapeOf(settingsSchema);
  const problems: string[] = [];
  const complain = (layer: Layer | undefined, path: Path, message: string) => {
    if (problems.length === MOST_PROBLEMS) throw new UsageError([...problems, 'and more'].join('\n'));
    problems.push(
      `${layer ? `${layer.place(path)}: ` : ''}${nameOf(path).slice(0, LONGEST_NAME)}: ${message}`,
    );
  };

  const layers = [
    ...fileLayer(file ?? (variables[CONFIG_VARIABLE] || undefined), variables),
    ...variableLayers(variables, shape),
    ...flagLayers(flags),
  ].map((layer) => {
    const values = conform(layer.values, shape, (path, message) => complain(layer, path, message));
    return { ...layer, values: values as Layer['values'] };
  });

  const checked = checkedSettings.safeParse(layers.map(({ values }) => values as unknown).reduce(merge, {}));
  for (const { path, message } of checked.error?.issues.flatMap(closest) ?? []) {
    const depths = layers.map(({ values }) => depthIn(values, path));
    complain(layers[depths.lastIndexOf(Math.max(1, ...depths))], path, message);
  }
  if (!checked.success || problems.length > 0) throw new UsageError(problems.join('\n'));
  return checked.data;
}

function merge(earlier: unknown, later: unknown): unknown {
  if (!isMapping(earlier) || !isMapping(later)) return later;
  const merged = Object.entries(later).map(([key, value]) => [key, merge(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(merged) };
}

/** Where a value may take several forms, what is wrong with the one that the user evidently meant. */
function closest(issue: z.core.$ZodIssue): { path: Path; message: string }[] {
  const path = issue.path as Path;
  const isOtherForm = ({ code, path }: z.core.$ZodIssue) => code === 'invalid_type' && path.length === 0;
  const meant =
    issue.code === 'invalid_union' ? issue.errors.filter((issues) => !issues.some(isOtherForm)) : [];
  if (meant.length !== 1) return [{ path, message: issue.message.replace(/^Invalid (input|option): /, '') }];
  return meant.flat().flatMap((inner) => closest({ ...inner, path: [...path, ...inner.path] }));
}

/** How many steps of the path lead to something. */
function depthIn(value: unknown, [step, ...rest]: Path): number {
  const inner = step !== undefined && typeof value === 'object' ? Reflect.get(value ?? {}, step) : undefined;
  return inner === undefined ? 0 : 1 + depthIn(inner, rest);
}

function nameOf(path: Path): string {
  return path
    .map((step, i) => (typeof step === 'number' ? `[${step}]` : `${i > 0 ? '.' : ''}${step}`))
    .join('');
}
