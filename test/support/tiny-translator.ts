// A translation model in the files that Mozilla publishes: Marian's binary format with 8-bit matrices, a
// SentencePiece vocabulary and a binary shortlist. Its weights are set by hand, so that it translates word for word:
// step n of the decoder attends to position n of the source, and the output matrix of that attention is the lexicon.

const WIDTH = 256;
const HALF = WIDTH / 2;
/** Positions are told apart by the quickest sines and cosines. Every other dimension stands for one piece. */
const QUICK = 32;
const PIECES = WIDTH - 2 * QUICK;
/** A piece's embedding is this much larger than a position's. */
const LOUDNESS = 8;

const TYPES = { text: 0x101, float32: 0x404, intgemm8: 0x4101 };

type Cell = [row: number, column: number, value: number];
type Item = { name: string; type: number; shape: number[]; bytes: Buffer };

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer);
const uint64 = (...values: (number | bigint)[]) => bytesOf(BigUint64Array.from(values, BigInt));
const float32 = (value: number) => bytesOf(Float32Array.of(value));
const range = (count: number) => Array.from({ length: count }, (_, at) => at);
const padded = (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 255)]);

const dimensionOf = (piece: number) => piece + (piece < HALF - QUICK ? QUICK : 2 * QUICK);
const POSITIONAL = range(QUICK).flatMap((at) => [at, HALF + at]);

/** The factor for what is multiplied by a matrix, from the largest value that it may hold. */
const alpha = (name: string, largest: number): Item => ({
  name: `${name}_QuantMultA`,
  type: TYPES.float32,
  shape: [1, 1],
  bytes: float32(127 / largest),
});

/** Marian stores every matrix transposed, but for embeddings. Its factor follows the last cell. */
function matrix(name: string, cells: Cell[] = [], rows = WIDTH): Item[] {
  const isEmbedding = name.endsWith('Wemb');
  const factor = 64 / Math.max(0.5, ...cells.map(([, , value]) => value));
  const values = new Int8Array(rows * WIDTH);
  for (const [row, column, value] of cells)
    values[isEmbedding ? row * WIDTH + column : column * rows + row] = value * factor;
  const bytes = Buffer.concat([bytesOf(values), float32(factor)]);
  return [
    { name, type: TYPES.intgemm8, shape: [rows, WIDTH], bytes },
    alpha(name, (isEmbedding ? 6 : 1.25) * LOUDNESS),
  ];
}

const bias = (name: string, size = WIDTH): Item => ({
  name,
  type: TYPES.float32,
  shape: [1, size],
  bytes: Buffer.alloc(4 * size),
});

const affine = (layer: string, suffix: string, cells?: Cell[]) => [
  ...matrix(`${layer}_W${suffix}`, cells),
  bias(`${layer}_b${suffix}`),
];

function description(isSplit: boolean): Item {
  const options = {
    type: 'transformer',
    'dim-emb': WIDTH,
    'dim-vocabs': `[${PIECES}, ${PIECES}]`,
    'enc-depth': 1,
    'dec-depth': 1,
    'dec-cell': 'ssru',
    'tied-embeddings': true,
    'tied-embeddings-all': !isSplit,
    'transformer-heads': 1,
    'transformer-decoder-autoreg': 'rnn',
    'transformer-dim-ffn': WIDTH,
    'transformer-ffn-activation': 'relu',
    'transformer-postprocess': 'da',
  };
  const lines = Object.entries(options).map(([key, value]) => `${key}: ${value}\n`);
  const bytes = Buffer.from(`${lines.join('')}\0`);
  return { name: 'special:model.yml', type: TYPES.text, shape: [bytes.length], bytes };
}

/** `lexicon` pairs the numbers of pieces. */
function model(lexicon: [number, number][], isSplit: boolean): Buffer {
  const embeddings = range(PIECES).map(
    (piece): Cell => [piece, dimensionOf(piece), LOUDNESS / Math.sqrt(WIDTH)],
  );
  const attention = {
    q: POSITIONAL.map((at): Cell => [at, at, 8]),
    k: POSITIONAL.map((at): Cell => [at, at, 8]),
    v: range(PIECES).map((piece): Cell => [dimensionOf(piece), dimensionOf(piece), 1]),
    // Loud enough to drown the piece before, which the decoder is given too.
    o: lexicon.map(([from, to]): Cell => [dimensionOf(from), dimensionOf(to), 4]),
  };
  const items = [
    ...(isSplit ? ['encoder_Wemb', 'decoder_Wemb'] : ['Wemb']).flatMap((name) =>
      matrix(name, embeddings, PIECES),
    ),
    ...Object.keys(attention).flatMap((suffix) => affine('encoder_l1_self', suffix)),
    ...Object.entries(attention).flatMap(([suffix, cells]) => affine('decoder_l1_context', suffix, cells)),
    ...['encoder_l1_ffn', 'decoder_l1_ffn'].flatMap((layer) => [
      ...affine(layer, '1'),
      ...affine(layer, '2'),
    ]),
    ...matrix('decoder_l1_rnn_W'),
    ...affine('decoder_l1_rnn', 'f'),
    bias('decoder_ff_logit_out_b', PIECES),
    // The output layer has no name once the shortlist has cut it.
    alpha('none', 6 * LOUDNESS),
    description(isSplit),
  ];
  const head = Buffer.concat([
    uint64(1, items.length),
    ...items.map(({ name, type, shape, bytes }) =>
      uint64(name.length + 1, type, shape.length, padded(bytes).length),
    ),
    ...items.map(({ name }) => Buffer.from(`${name}\0`)),
    ...items.map(({ shape }) => bytesOf(Int32Array.from(shape))),
  ]);
  const gap = -(head.length + 8) & 255;
  return Buffer.concat([head, uint64(gap), Buffer.alloc(gap), ...items.map(({ bytes }) => padded(bytes))]);
}

const varint = (value: bigint): number[] =>
  value < 128n ? [Number(value)] : [Number(value & 127n) | 128, ...varint(value >> 7n)];

/** A field of a protocol buffer. */
function field(id: number, value: number | Buffer): Buffer {
  if (typeof value === 'number')
    return Buffer.from([...varint(BigInt(id * 8)), ...varint(BigInt.asUintN(64, BigInt(value)))]);
  return Buffer.concat([
    Buffer.from([...varint(BigInt(id * 8 + 2)), ...varint(BigInt(value.length))]),
    value,
  ]);
}

function vocabulary(pieces: string[]): Buffer {
  const [normal, unknown, control] = [1, 2, 3];
  const score = Buffer.concat([Buffer.of(2 * 8 + 5), float32(-1)]);
  const entries = range(PIECES).map((at) => {
    const text = Buffer.from(pieces[at] ?? `<spare${at}>`);
    return field(1, Buffer.concat([field(1, text), score, field(3, [control, unknown][at] ?? normal)]));
  });
  const specialIds = Buffer.concat([field(40, 1), field(41, -1), field(42, 0)]);
  return Buffer.concat([...entries, field(2, specialIds), field(3, field(1, Buffer.from('identity')))]);
}

/** It allows every piece for every source. The engine reads no checksum unless it is told to. */
function shortlist(): Buffer {
  const header = uint64(0xf11a48d5013417f5n, 0, PIECES, 0, PIECES + 1, 0);
  return Buffer.concat([header, Buffer.alloc(8 * (PIECES + 1))]);
}

/** The files, by the registry's names. A piece of the lexicon that begins with `▁` begins a word. */
export function tinyTranslator(
  lexicon: Record<string, string>,
  { isSplit = false } = {},
): Record<string, Buffer> {
  const unchanged = ['</s>', '<unk>', '▁', ...'0123456789.,'];
  const pairs = Object.entries({
    ...Object.fromEntries(unchanged.map((piece) => [piece, piece])),
    ...lexicon,
  });
  const piecesOf = (used: string[]) => [...new Set([...unchanged, ...used])];
  const source = piecesOf(isSplit ? pairs.map(([from]) => from) : pairs.flat());
  const target = isSplit ? piecesOf(pairs.map(([, to]) => to)) : source;
  if (source.length > PIECES) throw new Error(`a tiny translator has room for ${PIECES} pieces`);
  return {
    model: model(
      pairs.map(([from, to]) => [source.indexOf(from), target.indexOf(to)]),
      isSplit,
    ),
    lexicalShortlist: shortlist(),
    ...(isSplit
      ? { srcVocab: vocabulary(source), trgVocab: vocabulary(target) }
      : { vocab: vocabulary(source) }),
  };
}
