/** The characters of a two-byte code whose first bytes lie in this range. */
function charactersOf(encoding: string, [first, last]: [number, number], leastSecond: number): Set<string> {
  const decoder = new TextDecoder(encoding);
  const characters = new Set<string>();
  for (let lead = first; lead <= last; lead++) {
    for (let second = leastSecond; second < 0xff; second++)
      characters.add(decoder.decode(Uint8Array.of(lead, second)));
  }
  return characters;
}

let repertoires: [simplified: Set<string>, traditional: Set<string>] | undefined;

/** Whether more of a Chinese text's characters are Big5's alone, as Taiwan and Hong Kong write, than GB 2312's alone. */
export function isTraditionalChinese(text: string): boolean {
  repertoires ??= [charactersOf('gbk', [0xb0, 0xf7], 0xa1), charactersOf('big5', [0xa4, 0xf9], 0x40)];
  const [simplified, traditional] = repertoires;
  let balance = 0;
  for (const [character] of text.matchAll(/\p{sc=Han}/gu))
    balance += Number(traditional.has(character)) - Number(simplified.has(character));
  return balance > 0;
}
