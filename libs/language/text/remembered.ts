/** A growing story is read again at each revision; this holds the samples of a few such stories. */
const REMEMBERED_SENTENCES = 2000;

/** The same reader, which reads no recent sentence twice. Its callers share what it gives. */
export function remembered<T>(read: (text: string, lang: string) => T): (text: string, lang: string) => T {
  const known = new Map<string, T>();
  return (text, lang) => {
    const key = `${lang} ${text}`;
    if (!known.has(key)) {
      if (known.size >= REMEMBERED_SENTENCES) known.clear();
      known.set(key, read(text, lang));
    }
    return known.get(key) as T;
  };
}
