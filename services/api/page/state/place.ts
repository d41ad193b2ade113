import { signal } from '@preact/signals';
import { focusOn, keyOf, withKey } from './focus.ts';
import { recallMap, rememberMap, setLatest } from './storage.ts';

/** Scrolled further than this, the reader is in a list, and it must not move under them. */
const TOP = 120;
/** As many as a browser's history has. */
const MOST_PLACES = 50;

/** Where the reader was in an entry of the history. */
interface Place {
  scroll: number;
  focus?: string | undefined;
  unfolded: Record<string, number>;
}

const START: Place = { scroll: 0, unfolded: {} };
const places = recallMap<Place>('places');
/** The place to go to, once what it lies in has loaded. */
let awaited: Place | undefined;

/** Names the present entry of the history. */
export const entry = signal('');

export const isAtTop = signal(true);

/** How far each part of the view has been opened or lengthened. */
export const unfolded = signal(START.unfolded);

export function unfold(part: string, extent: number): void {
  if ((unfolded.value[part] ?? 0) !== extent) unfolded.value = { ...unfolded.value, [part]: extent };
}

export function leavePlace(): void {
  const place = awaited ?? {
    scroll: scrollY,
    focus: keyOf(document.activeElement),
    unfolded: unfolded.value,
  };
  setLatest(places, entry.value, place, MOST_PLACES);
}

export function goToTop(): void {
  awaited = undefined;
  unfolded.value = START.unfolded;
  isAtTop.value = true;
  scrollTo(0, 0);
}

/** Takes up the present entry where it was left, or at its top. */
export function enterPlace(isOtherView: boolean): void {
  if (!history.state?.entry) history.replaceState({ entry: String(Math.random()) }, '');
  entry.value = history.state.entry;
  const place = places.get(entry.value);
  goToTop();
  if (isOtherView && !document.activeElement?.closest('search')) focusOn(document.querySelector('main'));
  if (!place) return;
  awaited = place;
  unfolded.value = place.unfolded;
  isAtTop.value = place.scroll <= TOP;
  requestAnimationFrame(function settle() {
    if (awaited !== place) return;
    if (document.querySelector('main [aria-busy=true]')) return void requestAnimationFrame(settle);
    awaited = undefined;
    scrollTo(0, place.scroll);
    focusOn(withKey(place.focus));
    noteScroll();
  });
}

function noteScroll(): void {
  if (!awaited) isAtTop.value = scrollY <= TOP;
}

export function keepPlaces(): void {
  history.scrollRestoration = 'manual';
  window.addEventListener('scroll', noteScroll);
  window.addEventListener('pagehide', () => {
    leavePlace();
    rememberMap('places', places);
  });
  // A reader who has moved on is not pulled back.
  for (const type of ['wheel', 'touchmove'])
    window.addEventListener(type, () => {
      awaited = undefined;
    });
  enterPlace(false);
}
