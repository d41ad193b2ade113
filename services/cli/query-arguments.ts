const TAKE_A_QUERY = ['search', 'watches', 'tail'];
const SHORT_FLAGS = ['-h', '-V'];

/** The arguments, with a space before each that excludes something, so that `-topic:sport` is taken for no flag. */
export function withExclusionsKept(given: readonly string[]): string[] {
  const command = given.findIndex((argument) => TAKE_A_QUERY.includes(argument));
  const excludes = (argument: string) => /^-[^-]/.test(argument) && !SHORT_FLAGS.includes(argument);
  return given.map((argument, at) =>
    command >= 0 && at > command && excludes(argument) ? ` ${argument}` : argument,
  );
}
