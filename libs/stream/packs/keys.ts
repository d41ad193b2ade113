// Keys are mostly ids, numbers and names. Three of their characters fit two bytes, as digits of base 40.

const BASE = 40;
/** In the order of their bytes. A space stands for all the bytes between its neighbours, and 0 fills up the end. */
const DIGITS = '\0 /0123456789 abcdefghijklmnopqrstuvwxy ';
const ESCAPE = ' '.charCodeAt(0);

/** The digits of each byte: its own, or an escape and one for each half. */
const CODES = Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (/[/0-9a-y]/.test(character)) return [DIGITS.indexOf(character)];
  const below = character < '/' ? '\0' : character < 'a' ? '9' : 'y';
  return [DIGITS.indexOf(below) + 1, byte >> 4, byte & 15];
});

/** Sorts after every packed key. */
export const AFTER_ALL_KEYS = Buffer.of(255);

/** Packed keys sort as their UTF-8 does. */
export function packKey(key: string): Buffer {
  const digits: number[] = [];
  for (const byte of Buffer.from(key)) for (const digit of CODES[byte] as number[]) digits.push(digit);
  const packed = Buffer.allocUnsafe(2 * Math.ceil(digits.length / 3));
  for (let from = 0, to = 0; from < digits.length; from += 3, to += 2) {
    const high = (digits[from] as number) * BASE + (digits[from + 1] ?? 0);
    packed.writeUInt16BE(high * BASE + (digits[from + 2] ?? 0), to);
  }
  return packed;
}

export function unpackKey(packed: Uint8Array): string {
  const digits: number[] = [];
  for (let at = 0; at < packed.length; at += 2) {
    const three = (packed[at] as number) * 256 + (packed[at + 1] as number);
    digits.push((three / BASE ** 2) | 0, ((three / BASE) | 0) % BASE, three % BASE);
  }
  const bytes = Buffer.allocUnsafe(digits.length);
  let length = 0;
  for (let at = 0; digits[at]; at++) {
    const byte = DIGITS.charCodeAt(digits[at] as number);
    bytes[length++] = byte === ESCAPE ? (digits[++at] as number) * 16 + (digits[++at] as number) : byte;
  }
  return bytes.toString('utf8', 0, length);
}
