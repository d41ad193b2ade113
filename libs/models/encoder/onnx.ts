// Writes the few protocol buffer messages of onnx.proto that a graph needs. The numbers are its field numbers.

type Data = Float32Array | Int8Array | Uint8Array | BigInt64Array;

/** A whole number is an int attribute; any other, a float. A list is of ints. */
type Attributes = Record<string, number | number[]>;

const ELEMENT_TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, BigInt64Array: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, ints: 7 };
const IR_VERSION = 8;
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };

function varint(value: number): number[] {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest)];
}

function int(field: number, value: number): Buffer {
  return Buffer.from([...varint(field << 3), ...varint(value)]);
}

function float(field: number, value: number): Buffer {
  return Buffer.from([...varint((field << 3) | 5), ...new Uint8Array(Float32Array.of(value).buffer)]);
}

function message(field: number, ...parts: Uint8Array[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([Buffer.from([...varint((field << 3) | 2), ...varint(length)]), ...parts]);
}

function text(field: number, value: string): Buffer {
  return message(field, Buffer.from(value));
}

function attribute([name, value]: [string, Attributes[string]]): Buffer {
  if (Array.isArray(value)) {
    return message(5, text(1, name), ...value.map((item) => int(8, item)), int(20, ATTRIBUTE_TYPES.ints));
  }
  return Number.isInteger(value)
    ? message(5, text(1, name), int(3, value), int(20, ATTRIBUTE_TYPES.int))
    : message(5, text(1, name), float(2, value), int(20, ATTRIBUTE_TYPES.float));
}

function valueInfo(field: number, name: string, type: keyof typeof ELEMENT_TYPES): Buffer {
  return message(field, text(1, name), message(2, message(1, int(1, ELEMENT_TYPES[type]))));
}

/** An ONNX graph under construction. Values are known by their names. */
export class OnnxGraph {
  readonly #parts: Buffer[] = [text(2, 'graph')];
  #names = 0;

  input(name: string, type: keyof typeof ELEMENT_TYPES = 'Float32Array'): string {
    this.#parts.push(valueInfo(11, name, type));
    return name;
  }

  output(name: string, value: string): void {
    this.#node('Identity', [value], [name], {});
    this.#parts.push(valueInfo(12, name, 'Float32Array'));
  }

  constant(data: Data, shape: number[] = [data.length]): string {
    const name = this.#name();
    const type = int(2, ELEMENT_TYPES[data[Symbol.toStringTag]]);
    const bytes = message(9, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    this.#parts.push(message(5, ...shape.map((size) => int(1, size)), type, text(8, name), bytes));
    return name;
  }

  /** Applies an operator, such as `Add` or `com.microsoft:Gelu`. An input that is left out is `''`. */
  apply(operator: string, inputs: string[], attributes: Attributes = {}): string {
    const output = this.#name();
    this.#node(operator, inputs, [output], attributes);
    return output;
  }

  /** Cuts a value into equal parts along an axis. */
  split(value: string, parts: number, axis: number): string[] {
    const outputs = Array.from({ length: parts }, () => this.#name());
    this.#node('Split', [value], outputs, { axis });
    return outputs;
  }

  toModel(): Buffer {
    const sets = Object.entries(OPERATOR_SETS).map(([domain, version]) =>
      message(8, text(1, domain), int(2, version)),
    );
    return Buffer.concat([int(1, IR_VERSION), ...sets, message(7, ...this.#parts)]);
  }

  #node(operator: string, inputs: string[], outputs: string[], attributes: Attributes): void {
    const [type = '', domain = ''] = operator.split(':').reverse();
    const values = [...inputs.map((name) => text(1, name)), ...outputs.map((name) => text(2, name))];
    const settings = Object.entries(attributes).map(attribute);
    this.#parts.push(message(1, ...values, text(4, type), ...settings, text(7, domain)));
  }

  #name(): string {
    return `v${this.#names++}`;
  }
}
