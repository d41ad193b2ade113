// Writes the files that are derived from the source. Each module in generate/ exports `files()`, which gives
// their texts by path.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

export async function generatedFiles() {
  const all = {};
  for (const name of readdirSync(new URL('generate', import.meta.url))) {
    Object.assign(all, await (await import(new URL(`generate/${name}`, import.meta.url).href)).files());
  }
  return all;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of Object.entries(await generatedFiles())) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
