// The reference parts of two pages. What stands above the mark in each is written by hand.
import { readFileSync } from 'node:fs';
import { createProgram } from '../../dist/services/cli/program.js';
import { variableFor } from '../../dist/services/monitor/config/layers.js';
import { settingsSchema } from '../../dist/services/monitor/config/schema.js';
import {
  branches,
  choicesOf,
  entryOf,
  itemOf,
  keysOf,
  shapeOf,
  typesOf,
} from '../../dist/services/monitor/config/shape.js';

const MARK = '<!-- The rest is written by `npm run generate`. -->';

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (headings, rows) => [headings, headings.map(() => '---'), ...rows].map(row).join('\n');
const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');

function page(path, blocks) {
  const [introduction] = readFileSync(path, 'utf8').split(MARK);
  return { [path]: `${[introduction.trimEnd(), MARK, ...blocks].join('\n\n')}\n` };
}

/** A property of the shape, or of the first of its alternatives that has it. */
function find(shape, property) {
  const alternatives = shape.anyOf ?? shape.oneOf ?? [];
  return (
    shape[property] ?? alternatives.map((one) => find(one, property)).find((value) => value !== undefined)
  );
}

const isSecret = (shape) => [...keysOf(shape).keys()].join() === 'env,file';

function innerSettings(name, shape) {
  if (isSecret(shape)) return [];
  const entry = branches(shape).map(entryOf).find(Boolean) ?? {};
  const holders = { [name]: shape, [`${name}[]`]: itemOf(shape), [`${name}.NAME`]: entry };
  return Object.entries(holders).flatMap(([prefix, holder]) =>
    [...keysOf(holder)].flatMap(([key, inner]) => [
      [`${prefix}.${key}`, inner],
      ...innerSettings(`${prefix}.${key}`, inner),
    ]),
  );
}

function defaultOf(shape) {
  const value = find(shape, 'default');
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return [undefined, '', '{}', '[]'].includes(text) ? '' : code(text);
}

function settingRow([name, shape]) {
  const description = find(shape, 'description') ?? '';
  const unnamed = choicesOf(shape).some((choice) => !description.includes(code(choice)));
  const notes = [
    description,
    unnamed && `One of ${choicesOf(shape).map(code).join(', ')}.`,
    isSecret(shape) && 'A [secret](#secrets).',
    typesOf(shape).join() === 'array' && 'A list.',
  ];
  const variable = /\[\]|NAME/.test(name) ? '' : code(variableFor(name.split('.')));
  return [
    [code(name), variable].filter(Boolean).join('<br>'),
    defaultOf(shape),
    notes.filter(Boolean).join(' '),
  ];
}

function settingBlocks() {
  const headings = ['setting and variable', 'default', 'meaning'];
  const all = [...keysOf(shapeOf(settingsSchema))].map(([name, shape]) => ({
    own: [name, shape],
    inner: innerSettings(name, shape),
  }));
  const single = all.filter(({ inner }) => inner.length === 0).map(({ own }) => settingRow(own));
  const groups = all
    .filter(({ inner }) => inner.length > 0)
    .flatMap(({ own, inner }) => {
      const listed = find(own[1], 'description') ? [own, ...inner] : inner;
      return [`## ${own[0]}`, table(headings, listed.map(settingRow))];
    });
  return ['## Single settings', table(headings, single), ...groups];
}

function commandBlocks(command, parents) {
  const names = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((inner) => commandBlocks(inner, names));
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((one) => [code(one.name()), help.argumentDescription(one)]),
    ...optionRows(command),
  ];
  return [
    `## ${names.join(' ')}`,
    sentence(command.description()),
    `\`\`\`\n${help.commandUsage(command)}\n\`\`\``,
    ...(rows.length > 0 ? [table(['argument or flag', 'meaning'], rows)] : []),
  ];
}

function optionRows(command) {
  const help = command.createHelp();
  return command.options
    .filter(({ hidden }) => !hidden)
    .map((option) => [code(option.flags), help.optionDescription(option)]);
}

export async function files() {
  const program = createProgram();
  const commands = program.commands.toSorted((a, b) => a.name().localeCompare(b.name(), 'en'));
  return {
    ...page('docs/configuration.md', settingBlocks()),
    ...page('docs/commands.md', [
      '## Flags of every command',
      table(['flag', 'meaning'], optionRows(program)),
      ...commands.flatMap((command) => commandBlocks(command, [])),
    ]),
  };
}
