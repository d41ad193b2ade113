import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { REFERENCE } from '../libs/models/encoder/fixtures/reference.ts';
import { describeWithModel, sharedEncoder } from './support/model.ts';

const BUILT = new URL('../dist/libs/models/encoder/index.js', import.meta.url);

describeWithModel("where ONNX Runtime's native build does not load", () => {
  it('gives the same vectors in WebAssembly', async () => {
    const texts = REFERENCE.map(({ text }) => text);
    const script = `
      const { openEncoder } = await import('${BUILT}');
      const encoder = await openEncoder({ encoder: { threads: 1 } });
      const vectors = await encoder.encode(${JSON.stringify(texts)});
      const isNative = process.report.getReport().sharedObjects.some((path) => path.includes('onnxruntime'));
      console.log(JSON.stringify({ isNative, vectors: vectors.map((vector) => [...vector]) }));
      await encoder.close();`;
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '--eval', script],
      {
        env: { ...process.env, NODE_OPTIONS: '--no-addons' },
      },
    );
    const { isNative, vectors } = JSON.parse(stdout);
    expect(isNative).toBe(false);
    for (const [at, native] of (await (await sharedEncoder()).encode(texts)).entries())
      expect(native.reduce((sum, value, i) => sum + value * vectors[at][i], 0)).toBeGreaterThan(0.995);
  });
});
