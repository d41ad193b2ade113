export interface QuantizedMatrix {
  /** A row for each input, a column for each output. */
  values: Int8Array;
  /** What one step of each column is worth. */
  scales: Float32Array;
}

const LARGEST = 127;

/**
 * Rounds the weights of a dense layer, given as a row for each output, to int8.
 *
 * Without VNNI, x86 multiplies neighbouring weights by inputs of up to 255 and adds each pair in 16 bits,
 * which saturate. So the scale bounds the sum of a pair as well, and every processor gets the exact product.
 */
export function quantize(weights: Float32Array, outputs: number): QuantizedMatrix {
  const inputs = weights.length / outputs;
  const values = new Int8Array(weights.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = weights.subarray(output * inputs, (output + 1) * inputs);
    let reach = 0;
    for (let input = 0; input < inputs; input += 2) {
      const first = row[input] ?? 0;
      const second = row[input + 1] ?? 0;
      reach = Math.max(reach, Math.abs(first), Math.abs(second), Math.abs(first + second));
    }
    const scale = reach / LARGEST || 1;
    scales[output] = scale;
    for (let input = 0; input < inputs; input++) {
      values[input * outputs + output] = Math.round((row[input] ?? 0) / scale);
    }
  }
  return { values, scales };
}
