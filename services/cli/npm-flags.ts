import type { Command, Option } from 'commander';
import { UsageError } from '../../libs/platform/errors/index.ts';

/** npm has settings of these names, which need not come from a flag. */
const NPMS_OWN = new Set(['prefix', 'force', 'all', 'version']);

/** npm takes these for the start of a setting of its own. Without `--read`, a link would allow changes. */
const EXPANDED: Record<string, string> = { read: 'read_only', by: 'bypass_2fa' };

function optionsOf(command: Command): Option[] {
  return [...command.options, ...command.commands.flatMap(optionsOf)];
}

/**
 * The arguments, with the flags that `npm start` kept for itself. It does so when the `--` is forgotten, or dropped
 * by PowerShell, and `npm start -- --demo` would then poll real outlets. A flag that has lost its value is refused.
 */
export function withFlagsKeptByNpm(program: Command, given: string[], env: NodeJS.ProcessEnv): string[] {
  if (env.npm_lifecycle_event !== 'start' || !env.npm_lifecycle_script?.includes('services/cli/main.js'))
    return given;
  const kept = optionsOf(program).flatMap(({ long = '', negate, required }) => {
    const name = long.replace(negate ? '--no-' : '--', '');
    const value = env[`npm_config_${EXPANDED[name] ?? name.replaceAll('-', '_')}`];
    if (value === undefined || NPMS_OWN.has(name) || given.includes(long)) return [];
    // npm writes false as nothing.
    if (!required) return (value === 'true') !== negate ? long : [];
    if (value !== 'true') return `${long}=${value}`;
    throw new UsageError(
      `npm kept ${long} for itself. Write the dashes in quotation marks, as PowerShell needs: npm start "--" ${long} ...`,
    );
  });
  return [...given, ...new Set(kept)];
}
