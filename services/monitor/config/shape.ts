import { z } from 'zod';

/** The part of JSON Schema that describes settings as people write them. */
export interface Shape {
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
}

export function shapeOf(schema: z.ZodType): Shape {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Shape;
}

/** The plain shapes that a value may take. */
export function branches(shape: Shape): Shape[] {
  return (shape.anyOf ?? shape.oneOf)?.flatMap(branches) ?? [shape];
}

export function typesOf(shape: Shape): string[] {
  return branches(shape).flatMap(({ type }) => type ?? []);
}

export function choicesOf(shape: Shape): string[] {
  return branches(shape)
    .flatMap((branch) => branch.enum ?? [branch.const])
    .filter((choice) => typeof choice === 'string');
}

/** The keys that a value may have in any of its branches. */
export function keysOf(shape: Shape): Map<string, Shape> {
  const keys = new Map<string, { anyOf: Shape[] }>();
  for (const [key, value] of branches(shape).flatMap(({ properties = {} }) => Object.entries(properties))) {
    keys.set(key, { anyOf: [...(keys.get(key)?.anyOf ?? []), value] });
  }
  return keys;
}

/** What a value holds under names of the user's choosing, if it takes such names. */
export function entryOf(shape: Shape): Shape | undefined {
  return branches(shape)
    .map(({ additionalProperties }) => additionalProperties)
    .find((entry) => typeof entry === 'object');
}

export function itemOf(shape: Shape): Shape {
  return { anyOf: branches(shape).flatMap(({ items }) => items ?? []) };
}
