import { useEffect, useState } from 'preact/hooks';

/** What is typed takes effect when typing has paused for this long. */
export const TYPING_PAUSE = 250;

/** The text as it was at the last pause. */
export function usePaused(text: string): string {
  const [paused, setPaused] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(text), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  return paused;
}
