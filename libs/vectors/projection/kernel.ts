// A dot product of 16-bit with 8-bit integers, in WebAssembly for the sake of its vector instructions: it is
// over ten times as fast as a loop in JavaScript, and exact, so every machine gets the same stories.

declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object) => { exports: { memory: { buffer: ArrayBuffer }; dot: typeof kernel.dot } };
};

/** How many products one instruction takes. Lengths are rounded up to a multiple of it. */
export const LANES = 8;
const PAGES = 8;

const [I32, V128] = [0x7f, 0x7b];
const [WIDE, NARROW, END, SUMS] = [0, 1, 2, 3];
const get = (local: number) => [0x20, local];
const set = (local: number) => [0x21, local];
const advance = (local: number, bytes: number) => [...get(local), 0x41, bytes, 0x6a, ...set(local)];
const lane = (index: number) => [...get(SUMS), 0xfd, 0x1b, index];

const body = [
  [1, 1, V128], // (local $sums v128)
  [0x03, 0x40], // loop
  [...get(WIDE), 0xfd, 0x00, 0, 0], // v128.load
  [...get(NARROW), 0xfd, 0x01, 0, 0], // v128.load8x8_s
  [0xfd, 0xba, 0x01], // i32x4.dot_i16x8_s
  [...get(SUMS), 0xfd, 0xae, 0x01, ...set(SUMS)], // i32x4.add
  [...advance(WIDE, 2 * LANES), ...advance(NARROW, LANES)],
  [...get(NARROW), ...get(END), 0x49, 0x0d, 0], // i32.lt_u, br_if
  [0x0b], // end
  [...lane(0), ...lane(1), 0x6a, ...lane(2), 0x6a, ...lane(3), 0x6a], // i32.add
  [0x0b],
].flat();

/** Every part is shorter than 128 bytes, so that its length takes one. */
const sized = (bytes: Iterable<number>) => [[...bytes].length, ...bytes];
const code = [
  [...Buffer.from('\0asm'), 1, 0, 0, 0],
  [1, ...sized([1, 0x60, ...sized([I32, I32, I32]), ...sized([I32])])], // types
  [3, ...sized([1, 0])], // functions
  [5, ...sized([1, 0, PAGES])], // memories
  [7, ...sized([2, ...sized(Buffer.from('dot')), 0, 0, ...sized(Buffer.from('memory')), 2, 0])], // exports
  [10, ...sized([1, ...sized(body)])], // code
].flat();

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(code)));

/** `dot` takes offsets into `buffer`: where each vector starts, and where the 8-bit one ends. */
export const kernel: { buffer: ArrayBuffer; dot(wide: number, narrow: number, end: number): number } = {
  buffer: exports.memory.buffer,
  dot: exports.dot,
};
