// Assembles the WebAssembly into a TypeScript module, so that running needs no assembler and reads no file.
import { readFileSync } from 'node:fs';
import loadAssembler from 'wabt';

const FOLDER = 'libs/vectors/projection';

export async function files() {
  const source = `${FOLDER}/kernel.wat`;
  const assembled = (await loadAssembler()).parseWat(source, readFileSync(source, 'utf8'));
  assembled.validate();
  const base64 = Buffer.from(assembled.toBinary({}).buffer).toString('base64');
  return {
    [`${FOLDER}/generated/kernel.ts`]: `// Assembled from ../kernel.wat by \`npm run generate\`.\nexport const KERNEL = '${base64}';\n`,
  };
}
