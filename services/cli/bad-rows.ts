import { counted } from '../../libs/platform/display/index.ts';
import { type BadRow, placeOf } from '../../libs/sources/archives/index.ts';
import type { Session } from './session.ts';

/** Of one file's rows with one kind of problem, this many get a message each. */
const MOST_MESSAGES = 20;
/** The rest are named by runs of lines, up to this many. */
const MOST_RUNS = 50;
/** Damage that is different in every row is still one flood. */
const MOST_KINDS = 10;

interface Kind {
  count: number;
  /** The first row that got no message of its own. */
  example?: BadRow;
  runs: [first: number, last: number][];
  hasMoreRuns?: true;
}

/** Reports bad rows, file by file. A flood of like problems becomes one message, with their count and lines. */
export class BadRows {
  readonly #session: Pick<Session, 'problem'>;
  readonly #kinds = new Map<string, Kind>();
  #file: string | undefined;

  constructor(session: Pick<Session, 'problem'>) {
    this.#session = session;
  }

  add(row: BadRow): void {
    const { file, line, problem } = row;
    if (file !== this.#file) this.finish();
    this.#file = file;
    const kind = this.#kindOf(problem);
    if (++kind.count <= MOST_MESSAGES) {
      this.#session.problem(`${placeOf(row)}: ${problem}`);
      return;
    }
    kind.example ??= row;
    if (line === undefined) return;
    const run = kind.runs.at(-1);
    if (run?.[1] === line - 1) run[1] = line;
    else if (kind.runs.length < MOST_RUNS) kind.runs.push([line, line]);
    else kind.hasMoreRuns = true;
  }

  /** Reports what was held back. */
  finish(): void {
    for (const { count, example, runs, hasMoreRuns } of this.#kinds.values()) {
      if (!example) continue;
      const held = count - MOST_MESSAGES;
      const lines = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
      const where =
        lines && ` (${held === 1 ? 'line' : 'lines'} ${lines}${hasMoreRuns ? ' and others' : ''})`;
      const rows = counted(held, 'more bad row');
      this.#session.problem(`${example.file}: ${rows}${where}, the first: ${example.problem}`, held);
    }
    this.#kinds.clear();
  }

  /** Problems are alike if they differ only in the values and numbers that they quote. */
  #kindOf(problem: string): Kind {
    const pattern = problem.replace(/["'].*["']|\d+/gs, '');
    const key = this.#kinds.has(pattern) || this.#kinds.size < MOST_KINDS ? pattern : '';
    const kind = this.#kinds.get(key) ?? { count: 0, runs: [] };
    this.#kinds.set(key, kind);
    return kind;
  }
}
