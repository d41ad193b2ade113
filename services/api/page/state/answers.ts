import { signal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { get, RequestFailure } from '../client.ts';
import { listeners } from './live.ts';
import { setLatest } from './storage.ts';

/** So many answers are kept, for Back to show at once. */
const MOST_KNOWN = 40;

const known = new Map<string, unknown>();
const edits = signal(0);

/** After a change by this reader, no earlier answer holds. */
export function noteEdit(): void {
  edits.value++;
}

interface Outcome<Answer> {
  /** What was asked. */
  key?: string;
  answer?: Answer | undefined;
  failure?: RequestFailure;
}

export interface Asked<Answer> extends Outcome<Answer> {
  /** The outcome is that of the question before, if any. */
  isBusy: boolean;
  lookAgain(): void;
}

interface Options<Answer> {
  /** The default gets the question as a path of the API. */
  ask?(): Promise<Answer>;
  /** Whether events of these stories may change the answer. Every answer is also renewed now and then. */
  follows?(storyIds: ReadonlySet<string>): boolean;
  /** Whether it is to be renewed at all. */
  renews?(answer: Answer): boolean;
  /** Whether it may be shown at once when the question comes again. */
  keeps?(answer: Answer): boolean;
}

/** An answer of the API that stays current. While the monitor is away, the last one stands. */
export function useAnswer<Answer>(question: string, options: Options<Answer> = {}): Asked<Answer> {
  const key = `${edits.value} ${question}`;
  const [outcome, setOutcome] = useState<Outcome<Answer>>({});
  const latest = useRef(options);
  latest.current = options;
  const lookAgain = useRef(() => {});

  useLayoutEffect(() => {
    let answer = known.get(key) as Answer | undefined;
    let [isCurrent, isLooking, isWanted] = [true, false, false];

    async function look(): Promise<void> {
      isWanted = isLooking;
      if (isLooking || !isCurrent) return;
      isLooking = true;
      try {
        const fresh = await (latest.current.ask?.() ?? get<Answer>(question));
        if (!isCurrent || JSON.stringify(fresh) === JSON.stringify(answer)) return;
        answer = fresh;
        if (latest.current.keeps?.(fresh) === false) known.delete(key);
        else setLatest(known, key, answer, MOST_KNOWN);
        setOutcome({ key, answer });
      } catch (failure) {
        if (!(failure instanceof RequestFailure)) throw failure;
        if (!isCurrent || (answer !== undefined && failure.status !== 404)) return;
        answer = undefined;
        known.delete(key);
        setOutcome({ key, failure });
      } finally {
        isLooking = false;
        if (isWanted) void look();
      }
    }

    function listen(storyIds?: ReadonlySet<string>): void {
      const { follows, renews } = latest.current;
      if (answer !== undefined && renews?.(answer) === false) return;
      if (!storyIds || follows?.(storyIds)) void look();
    }

    if (answer !== undefined) setOutcome({ key, answer });
    lookAgain.current = look;
    listeners.add(listen);
    void look();
    return () => {
      isCurrent = false;
      listeners.delete(listen);
    };
  }, [key, question]);

  const shown = outcome.key !== key && known.has(key) ? { key, answer: known.get(key) as Answer } : outcome;
  return { ...shown, isBusy: shown.key !== key, lookAgain: () => lookAgain.current() };
}
