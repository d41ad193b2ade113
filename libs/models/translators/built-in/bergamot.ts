import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

/** The paths of a model's files. It has one vocabulary, or the source's and then the target's. */
export interface ModelPaths {
  model: string;
  shortlist: string;
  vocabularies: string[];
}

/** An object in the engine's memory. */
interface Held {
  delete(): void;
}

type List<Item> = Held & { push_back(item: Item): void };

interface Bindings {
  asm: Record<string, (...given: number[]) => unknown>;
  AlignedMemory: new (size: number, alignment: number) => Held & { getByteArrayView(): Int8Array };
  AlignedMemoryList: new () => List<Held>;
  VectorString: new () => List<string>;
  VectorResponseOptions: new () => List<object>;
  TranslationModel: new (
    config: string,
    model: Held,
    shortlist: Held,
    vocabularies: Held,
    quality: null,
  ) => Held;
  BlockingService: new (options: {
    cacheSize: number;
  }) => {
    translate(
      model: Held,
      texts: Held,
      options: Held,
    ): Held & { get(at: number): Held & { getTranslatedText(): string } };
  };
}

/** Node's types leave WebAssembly out. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => object;
  instantiate(bytes: Buffer, imports: object): Promise<{ instance: unknown }>;
};

const PAGE = 65_536;
const FIRST_PAGES = 256;

/** As Firefox has it. */
const CONFIG = `beam-size: 1
normalize: 1.0
word-penalty: 0
max-length-break: 128
mini-batch-words: 1024
workspace: 128
max-length-factor: 2.0
skip-cost: true
cpu-threads: 0
quiet: true
quiet-translation: true
gemm-precision: int8shiftAlphaAll
alignment: soft
`;

/** The engine imports its matrix products, so that Firefox can supply its own, and exports them for all others. */
const PRODUCTS = {
  int8_prepare_a: 'int8PrepareAFallback',
  int8_prepare_b: 'int8PrepareBFallback',
  int8_prepare_b_from_transposed: 'int8PrepareBFromTransposedFallback',
  int8_prepare_b_from_quantized_transposed: 'int8PrepareBFromQuantizedTransposedFallback',
  int8_prepare_bias: 'int8PrepareBiasFallback',
  int8_multiply_and_add_bias: 'int8MultiplyAndAddBiasFallback',
  int8_select_columns_of_b: 'int8SelectColumnsOfBFallback',
};

const packaged = (extension: string) =>
  readFileSync(
    createRequire(import.meta.url).resolve(
      `@browsermt/bergamot-translator/worker/bergamot-translator-worker.${extension}`,
    ),
  );

/**
 * Bergamot, in a memory that cannot outgrow `mostBytes`. Every call blocks, and after one has thrown the engine is of
 * no more use. The package's own wrapper is passed over: its worker does not load in Node.js, and it sets no limit.
 */
export async function openBergamot(mostBytes: number, onComplaint: (line: string) => void) {
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: Math.floor(mostBytes / PAGE) });
  const engine = await new Promise<Bindings>((resolve, reject) => {
    const hooks = {
      wasmMemory: memory,
      print: onComplaint,
      printErr: onComplaint,
      onRuntimeInitialized: () => resolve(bindings),
      instantiateWasm(imports: object, accept: (instance: unknown) => void) {
        const products = Object.entries(PRODUCTS).map(([name, own]) => [
          name,
          (...given: number[]) => bindings.asm[own]?.(...given),
        ]);
        WebAssembly.instantiate(packaged('wasm'), { ...imports, wasm_gemm: Object.fromEntries(products) })
          .then(({ instance }) => accept(instance))
          .catch(reject);
        return {};
      },
    };
    // The script adds them to the object that it is given.
    const bindings = hooks as unknown as Bindings;
    compileFunction(packaged('js').toString(), ['Module'])(hooks);
  });
  const service = new engine.BlockingService({ cacheSize: 0 });

  function read(path: string, alignment: number): Held {
    const bytes = readFileSync(path);
    const held = new engine.AlignedMemory(bytes.length, alignment);
    held.getByteArrayView().set(bytes);
    return held;
  }

  return {
    load({ model, shortlist, vocabularies }: ModelPaths): Held {
      const list = new engine.AlignedMemoryList();
      for (const path of vocabularies) list.push_back(read(path, 64));
      return new engine.TranslationModel(CONFIG, read(model, 256), read(shortlist, 64), list, null);
    },
    translate(model: Held, texts: readonly string[]): string[] {
      const [inputs, options] = [new engine.VectorString(), new engine.VectorResponseOptions()];
      for (const text of texts) {
        inputs.push_back(text);
        options.push_back({ alignment: false, html: false, qualityScores: false });
      }
      const responses = service.translate(model, inputs, options);
      const copies = texts.map((_, at) => responses.get(at));
      const translations = copies.map((response) => response.getTranslatedText());
      for (const held of [inputs, options, responses, ...copies]) held.delete();
      return translations;
    },
  };
}
