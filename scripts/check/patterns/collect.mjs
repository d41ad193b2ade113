// Finds every regular expression of the product: literals in the source, and built ones as their module loads.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseSync } from '@swc/core';

const FUNCTIONS =
  /^(?:Function|ArrowFunction|Class)(?:Declaration|Expression)$|^(?:Method|Getter|Setter)Property$/;
/** These methods make a pattern of a string. */
const COERCING = new Set(['match', 'matchAll', 'search']);
/** These run their callback at once, and never again. */
const EAGER = new Set(['map', 'flatMap']);

export function sourceFiles(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => /\.tsx?$/.test(path) && !/\.(?:test|d)\.ts$|\/fixtures\//.test(path))
    .sort();
}

/** Calls `visit` for each node, in the order of the text, with whether it can run after the module has loaded. */
function walk(node, visit, later = false, eager = []) {
  if (node === null || typeof node !== 'object') return;
  if (node.type) visit(node, later);
  const inside = later || (FUNCTIONS.test(node.type) && !eager.includes(node));
  const isEager = node.type === 'CallExpression' && EAGER.has(node.callee.property?.value);
  const callbacks = isEager ? node.arguments.map(({ expression }) => expression) : eager;
  for (const child of Object.values(node)) walk(child, visit, inside, callbacks);
}

/** The literals of a text, the places where it builds a pattern, and the uses that cannot be checked. */
export function scan(text, tsx = false) {
  const found = { literals: [], builds: [], unseen: [] };
  // With a statement at the very start, the program's span begins where the text does.
  const marked = `;${text.replace(/^#!/, '//')}`;
  const program = parseSync(marked, { syntax: 'typescript', tsx });
  const bytes = Buffer.from(marked);
  const placeOf = ({ span }) => ({
    line: bytes.toString('utf8', 0, span.start - program.span.start).split('\n').length,
  });
  const explained = new Set();
  walk(program, (node, later) => {
    if (node.type === 'RegExpLiteral') {
      found.literals.push({ ...placeOf(node), source: node.pattern, flags: node.flags });
    } else if (node.type === 'TsTypeReference') {
      explained.add(node.typeName);
    } else if (node.operator === 'instanceof') {
      explained.add(node.right);
    } else if (node.type === 'NewExpression' && node.callee.value === 'RegExp' && !later) {
      explained.add(node.callee);
      found.builds.push(placeOf(node));
    } else if (node.type === 'Identifier' && node.value === 'RegExp' && !explained.has(node)) {
      found.unseen.push(placeOf(node));
    } else if (node.type === 'CallExpression' && COERCING.has(node.callee.property?.value)) {
      if (/^(?:String|Template)Literal$/.test(node.arguments[0]?.expression.type))
        found.unseen.push(placeOf(node));
    }
  });
  return found;
}

/** Loads modules, and gives for each one's address the patterns that it built, by their place in it. */
async function builtBy(addresses) {
  const built = new Map(addresses.map((address) => [address, new Map()]));
  const original = RegExp;
  globalThis.RegExp = new Proxy(original, {
    construct(_, args) {
      const pattern = new original(...args);
      const [, address, line, column] = new Error().stack.split('\n')[2].match(/(file:.+):(\d+):(\d+)/) ?? [];
      const places = built.get(address);
      const place = Number(line) * 1e6 + Number(column);
      places?.set(place, [...(places.get(place) ?? []), pattern]);
      return pattern;
    },
  });
  try {
    for (const address of addresses) await import(address);
  } finally {
    globalThis.RegExp = original;
  }
  return built;
}

/**
 * Every pattern in the files as `{ file, line, source, flags }`, and the places whose pattern is not known
 * beforehand. `compiledOf` gives the path of a file's JavaScript.
 */
export async function collect(files, compiledOf) {
  const scanned = files.map((file) => ({
    file,
    address: pathToFileURL(resolve(compiledOf(file))).href,
    ...scan(readFileSync(file, 'utf8'), file.endsWith('.tsx')),
  }));
  const built = await builtBy(
    scanned.filter(({ builds }) => builds.length > 0).map(({ address }) => address),
  );
  const patterns = [];
  const unseen = [];
  for (const { file, address, literals, builds, unseen: own } of scanned) {
    const seen = [...(built.get(address) ?? [])].sort(([a], [b]) => a - b);
    const inFile = (place) => ({ file, ...place });
    patterns.push(...literals.map(inFile));
    unseen.push(...own.map(inFile));
    if (seen.length !== builds.length) unseen.push(...builds.map(inFile));
    else
      for (const [index, [, made]] of seen.entries())
        patterns.push(...made.map(({ source, flags }) => inFile({ ...builds[index], source, flags })));
  }
  return { patterns, unseen };
}
