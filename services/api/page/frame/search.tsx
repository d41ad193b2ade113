import { computed } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { address, addressWith, amend, navigate, parameter } from '../state/address.ts';
import { focusOn } from '../state/focus.ts';
import { TYPING_PAUSE } from '../state/typing.ts';

let lastList = new URL('/', location.href);

/** The list of stories as it was last filtered, to which the way back and a search lead. */
export const listAddress = computed(() => {
  if (address.value.pathname === '/') lastList = address.value;
  return lastList;
});

export function Search() {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number | undefined>(undefined);
  const here = address.value;
  const isList = here.pathname === '/';
  const q = isList ? parameter('q') : '';
  /** The address to which the box itself has led. */
  const reached = useRef<URL | undefined>(undefined);

  // Wherever else the reader goes, what they were typing is dropped, and the box is as the list.
  useLayoutEffect(() => {
    if (here === reached.current || !input.current) return;
    window.clearTimeout(timer.current);
    input.current.value = q;
  }, [here, q]);

  function search(): void {
    window.clearTimeout(timer.current);
    const typed = input.current?.value.trim();
    const to = addressWith({ q: typed }, listAddress.value);
    if (q) amend(to, { toTop: true });
    else if (typed) navigate(to);
    reached.current = address.value;
  }

  function onInput(): void {
    window.clearTimeout(timer.current);
    timer.current = window.setTimeout(search, TYPING_PAUSE);
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    search();
    focusOn(document.querySelector('main'));
  }

  return (
    <search class="search">
      <form onSubmit={onSubmit}>
        <input
          ref={input}
          type="search"
          dir="auto"
          placeholder="Search in any language"
          aria-label="Search stories"
          onInput={onInput}
        />
      </form>
    </search>
  );
}
