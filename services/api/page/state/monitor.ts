import { computed, signal } from '@preact/signals';
import { get, getProblems, RequestFailure } from '../client.ts';
import type { LetterList, Overview } from '../shapes.ts';
import { recall, remember } from './storage.ts';

/** A monitor that takes longer over its overview is taken to hang. */
const PATIENCE = 8000;

/** Undefined until the monitor has first answered. */
export const overview = signal<Overview>();

/** Why the latest look at the monitor failed, and since when looks have. */
export const silence = signal<{ since: number; failure: RequestFailure }>();

export const problems = signal<readonly string[]>([]);

export const setAside = signal(0);

const chosenReader = signal(recall('reader'));

const readerList = computed(() => overview.value?.readers.join() ?? 'en');

/** The languages that are read here. */
export const readers = computed(() => readerList.value.split(','));

/** The language in which titles and summaries are shown. */
export const reader = computed(
  () => readers.value.find((lang) => lang === chosenReader.value) ?? (readers.value[0] as string),
);

export function readIn(lang: string): void {
  remember('reader', lang);
  chosenReader.value = lang;
}

let answers = 0;

/** Looks at what has no events: whether the monitor answers, its health, and what this reader may do. */
export async function lookAtMonitor(): Promise<boolean> {
  const [began, answersBefore] = [Date.now(), answers];
  try {
    overview.value = await get<Overview>('overview', PATIENCE);
  } catch (failure) {
    if (!(failure instanceof RequestFailure)) throw failure;
    // A later look may have had its answer meanwhile.
    if (answers === answersBefore) silence.value = { since: silence.value?.since ?? began, failure };
    return false;
  }
  answers++;
  silence.value = undefined;
  void getProblems().then((named) => {
    if (named.join() !== problems.value.join()) problems.value = named;
  });
  get<LetterList>('dead-letters?limit=1').then(
    ({ total }) => {
      setAside.value = total;
    },
    () => {},
  );
  return true;
}
