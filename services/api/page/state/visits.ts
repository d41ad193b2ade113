import { computed, signal } from '@preact/signals';
import { recall, recallMap, remember, rememberMap, setLatest } from './storage.ts';

/** The stories whose last opened revision is kept. */
const MOST_OPENED = 500;

export const now = () => new Date().toISOString();

/** When the reader last had the page before them, ahead of this tab. A reload does not move it. */
export const lastVisit = signal(recall('lastVisit') ?? recall('lastSeen') ?? now());

/** Set while a watch is shown, which has its own last visit. */
export const watchVisit = signal<{ since: string; markSeen(time: string): void }>();

/** The last visit to the list that is shown. */
export const lastVisitHere = computed(() => watchVisit.value?.since ?? lastVisit.value);

/** The revision at which each story was last opened. */
export const opened = signal(recallMap<number>('opened'));

export function beginVisit(): void {
  remember('lastVisit', lastVisit.value);
  remember('lastSeen', now());
  document.addEventListener('visibilitychange', () => remember('lastSeen', now()));
  // Another tab has opened a story.
  window.addEventListener('storage', () => {
    opened.value = recallMap('opened');
  });
}

/** Moves the last visit to the list that is shown, and gives its new time. */
export function markAllSeen(): string {
  const time = now();
  if (watchVisit.value) watchVisit.value.markSeen(time);
  else {
    lastVisit.value = time;
    remember('lastVisit', time);
  }
  return time;
}

export function noteOpened(id: string, revision: number): void {
  opened.value = setLatest(new Map(opened.peek()), id, revision, MOST_OPENED);
  rememberMap('opened', opened.peek());
}
