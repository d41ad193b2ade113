import { tidy } from '../../language/text/index.ts';
import { keepLatest, setLatest } from '../../platform/collections/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Log } from '../../platform/telemetry/index.ts';
import { type Backend, type Passage, type Step, Untranslatable } from './backend.ts';
import { Queue, type Request } from './queue.ts';
import { Standing } from './standing.ts';

const REMEMBERED_TRANSLATIONS = 10_000;
const REMEMBERED_WARNINGS = 200;
/** Longer than any sentence. */
const LONGEST_TEXT = 2000;

/** Chinese grows about fourfold in English. Anything longer than this is no translation. */
const longestFor = (text: string) => 6 * text.length + 100;

export interface Translator {
  /** Throws `Untranslatable` if the passage will get no translation, and another `Failure` if it may get one later. */
  translate(passage: Passage, request?: Request): Promise<string>;
  close(): void;
}

/** What is wrong with a translation, if anything. Throws a `Failure` while it cannot tell. */
export type Check = (
  passage: Passage,
  translation: string,
  isAwaited: boolean,
) => Promise<string | undefined>;

export interface TranslatorOptions {
  check: Check;
  log: Pick<Log, 'info' | 'warn' | 'debug'>;
  now(): number;
}

/** The translation of one passage was bad. It happens now and then, and is worth no warning. */
class Rejected extends Untranslatable {}

/** Takes passages through a backend, and gives only translations that pass the check. It warns of each cause once. */
export class CheckedTranslator implements Translator {
  readonly #backend: Backend;
  readonly #options: TranslatorOptions;
  readonly #queue: Queue;
  readonly #standing: Standing;
  /** Each is a translation or its rejection, by model and text. */
  readonly #verdicts = new Map<string, Promise<string>>();
  /** Each warning that was given, with the model whose next translation shows that its cause has passed. */
  readonly #warnings = new Map<string, string | undefined>();
  #isClosed = false;

  constructor(backend: Backend, options: TranslatorOptions) {
    this.#backend = backend;
    this.#options = options;
    this.#queue = new Queue(backend);
    this.#standing = new Standing(options.now);
  }

  async translate(passage: Passage, request: Request = {}): Promise<string> {
    if (passage.from === passage.to || !/\p{L}/u.test(passage.text))
      throw new Rejected('there is nothing to translate');
    let model = pairOf(passage);
    try {
      if (passage.text.length > LONGEST_TEXT) throw new Rejected(`it has over ${LONGEST_TEXT} characters`);
      const steps = await this.#backend.route(passage);
      let text = passage.text;
      for (const step of steps) {
        ({ model } = step);
        text = await this.#take(step, text, request);
      }
      // Two small slips may add up to a large one.
      const fault =
        steps.length > 1 && (await this.#options.check(passage, text, request.urgency === 'awaited'));
      if (fault) throw this.#rejection(passage, fault);
      return text;
    } catch (error) {
      if (error instanceof Failure && !(error instanceof Rejected) && !request.signal?.aborted)
        this.#warn(error, model);
      throw error;
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#backend.close();
  }

  async #take(step: Step, text: string, request: Request): Promise<string> {
    const key = `${step.model} ${text}`;
    let verdict = this.#verdicts.get(key);
    if (!verdict) {
      const objection = this.#standing.objectionTo(step);
      if (objection) throw objection;
      const output = await this.#queue.add(text, step, request);
      verdict = this.#verdicts.get(key) ?? this.#judge(step, text, output, request);
    }
    setLatest(this.#verdicts, key, verdict);
    keepLatest(this.#verdicts, REMEMBERED_TRANSLATIONS);
    return verdict.catch((error) => {
      if (!(error instanceof Rejected)) this.#verdicts.delete(key);
      throw error;
    });
  }

  async #judge(step: Step, text: string, output: string, { urgency }: Request): Promise<string> {
    const passage = { text, from: step.from, to: step.to };
    const line = tidy(output).replaceAll('\n', ' ');
    const fault =
      line === '' || line.length > longestFor(text)
        ? 'it is empty or far too long'
        : await this.#options.check(passage, line, urgency === 'awaited');
    this.#standing.note(step, fault);
    // What it made meanwhile is not trusted either, and is made again when the model is back.
    const objection = this.#standing.objectionTo(step);
    if (objection) throw objection;
    if (fault) throw this.#rejection(passage, fault);
    for (const [warning, model] of this.#warnings) if (model === step.model) this.#warnings.delete(warning);
    return line;
  }

  #rejection({ from, to }: Passage, fault: string): Rejected {
    const rejected = new Rejected(`a translation from ${from} to ${to} is not shown: ${fault}`);
    this.#options.log.debug(rejected.message);
    return rejected;
  }

  #warn(failure: Failure, model: string): void {
    if (this.#isClosed || this.#warnings.has(failure.message)) return;
    const mayPass = !(failure instanceof Untranslatable);
    this.#warnings.set(failure.message, mayPass ? model : undefined);
    keepLatest(this.#warnings, REMEMBERED_WARNINGS);
    this.#options.log.warn(`quotes stay in their own language: ${failure.message}`);
  }
}

const pairOf = ({ from, to }: Passage) => `${from}-${to}`;
