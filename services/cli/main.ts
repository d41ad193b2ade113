#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { type Command, CommanderError } from 'commander';
import { Failure, InputError, UsageError } from '../../libs/platform/errors/index.ts';
import { withFlagsKeptByNpm } from './npm-flags.ts';
import { createProgram } from './program.ts';
import { withExclusionsKept } from './query-arguments.ts';

/** Without a command, `run` is meant. */
function withCommand(program: Command, given: string[]): string[] {
  const [first = '-'] = given;
  if (!first.startsWith('-') || ['-h', '--help', '-V', '--version'].includes(first)) return given;
  const named = program.parseOptions(given).operands[0];
  return program.commands.some((command) => command.name() === named) ? given : ['run', ...given];
}

/** Tells the user, and returns the exit status. */
async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { forTerminal } = await import('../../libs/platform/telemetry/index.ts');
  const text =
    error instanceof Failure || error instanceof InputError
      ? error.message
      : `this is a bug: ${(error as Error)?.stack ?? error}`;
  process.stderr.write(`error: ${text.split('\n').map(forTerminal).join('\n       ')}\n`);
  return error instanceof UsageError ? 2 : 1;
}

// Left alone, the heap grows to about three times what is in use, since most of a step's work is soon garbage.
setFlagsFromString('--heap-growing-percent=60');

try {
  const program = createProgram();
  await program.parseAsync(
    withCommand(program, withFlagsKeptByNpm(program, withExclusionsKept(process.argv.slice(2)), process.env)),
    { from: 'user' },
  );
} catch (error) {
  process.exitCode = await report(error);
}
