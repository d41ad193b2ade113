export interface Line {
  /** From 1. */
  line: number;
  /** Undefined if the line is too long. */
  text: string | undefined;
}

/** Splits at any system's line ends. A line of more than `mostBytes` is passed over without being held. */
export async function* splitLines(
  chunks: AsyncIterable<string> | Iterable<string>,
  mostBytes: number,
): AsyncGenerator<Line> {
  let line = 1;
  let text = '';
  let bytes = 0;
  let afterReturn = false;
  for await (const chunk of chunks) {
    if (chunk === '') continue;
    const parts = chunk.slice(afterReturn && chunk[0] === '\n' ? 1 : 0).split(/\r\n|\n|\r/);
    afterReturn = chunk.endsWith('\r');
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        if (bytes <= mostBytes) yield { line, text };
        line++;
        text = '';
        bytes = 0;
      }
      if (bytes > mostBytes) continue;
      bytes += Buffer.byteLength(part);
      // Said at once, because the line may never end.
      if (bytes > mostBytes) yield { line, text: undefined };
      else text += part;
    }
  }
  if (bytes > 0 && bytes <= mostBytes) yield { line, text };
}
