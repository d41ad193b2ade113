import { createHash } from 'node:crypto';

// A BERT of one layer with random weights, in the GGUF format of llama.cpp. It reads Latin letters one by one.

export const TINY_WIDTH = 32;

const CONTEXT = 128;
const ALIGNMENT = 32;
const TYPES = { uint32: 4, float32: 6, string: 8, array: 9 };

const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789.'];
const TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]', ...CHARACTERS.flatMap((c) => [c, `▁${c}`])];

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer);
const uint32 = (value: number) => bytesOf(Uint32Array.of(value));
const uint64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);

const METADATA = {
  'general.architecture': 'bert',
  'bert.context_length': CONTEXT,
  'bert.embedding_length': TINY_WIDTH,
  'bert.feed_forward_length': TINY_WIDTH,
  'bert.block_count': 1,
  'bert.attention.head_count': 1,
  'bert.attention.layer_norm_epsilon': 1e-12,
  'tokenizer.ggml.model': 'bert',
  'tokenizer.ggml.tokens': TOKENS,
  'tokenizer.ggml.token_type_count': 2,
  'tokenizer.ggml.padding_token_id': 0,
  'tokenizer.ggml.unknown_token_id': 1,
  'tokenizer.ggml.bos_token_id': 2,
  'tokenizer.ggml.seperator_token_id': 3,
  'tokenizer.ggml.mask_token_id': 4,
};

function typed(value: string | number | string[]): Buffer[] {
  if (typeof value === 'string') return [uint32(TYPES.string), text(value)];
  if (Array.isArray(value)) {
    return [uint32(TYPES.array), uint32(TYPES.string), uint64(value.length), ...value.map(text)];
  }
  if (Number.isInteger(value)) return [uint32(TYPES.uint32), uint32(value)];
  return [uint32(TYPES.float32), bytesOf(Float32Array.of(value))];
}

function shapes(): [name: string, shape: number[]][] {
  const withBias = (name: string, shape: number[]): [string, number[]][] => [
    [`${name}.weight`, shape],
    [`${name}.bias`, [TINY_WIDTH]],
  ];
  const dense = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_up', 'ffn_down'];
  const norms = ['token_embd_norm', 'blk.0.attn_output_norm', 'blk.0.layer_output_norm'];
  return [
    ['token_embd.weight', [TINY_WIDTH, TOKENS.length]],
    ['token_types.weight', [TINY_WIDTH, 2]],
    ['position_embd.weight', [TINY_WIDTH, CONTEXT]],
    ...dense.flatMap((name) => withBias(`blk.0.${name}`, [TINY_WIDTH, TINY_WIDTH])),
    ...norms.flatMap((name) => withBias(name, [TINY_WIDTH])),
  ];
}

/** Seeded by the name. Tokens are large beside the rest, so that different texts get different vectors. */
function weights(name: string, count: number): Buffer {
  const noise = createHash('shake256', { outputLength: count }).update(name).digest();
  const spread = name === 'token_embd.weight' ? 1 : 0.02;
  const mean = name.endsWith('norm.weight') ? 1 : 0;
  return bytesOf(Float32Array.from(noise, (byte) => mean + spread * (byte / 128 - 1)));
}

export function tinyModel(): Buffer {
  const metadata = Object.entries(METADATA);
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(shapes().length), uint64(metadata.length)];
  parts.push(...metadata.flatMap(([key, value]) => [text(key), ...typed(value)]));
  let data = Buffer.alloc(0);
  for (const [name, shape] of shapes()) {
    const float32 = uint32(0);
    parts.push(text(name), uint32(shape.length), ...shape.map(uint64), float32, uint64(data.length));
    data = Buffer.concat([data, weights(name, shape[0]! * (shape[1] ?? 1))]);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, Buffer.alloc(-header.length & (ALIGNMENT - 1)), data]);
}
