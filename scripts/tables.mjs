// Writes `tables/` from the published data in the folder given: see tables/README.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { numberTables } from './tables/numbers.mjs';
import { placeTables } from './tables/places.mjs';
import { sourcesIn } from './tables/sources.mjs';

const sources = sourcesIn(process.argv[2] ?? '.');
const tables = [...placeTables(sources), ...numberTables(sources)];
for (const [name, table] of [...tables, ['contents.json', tables.map(([name]) => name)]]) {
  mkdirSync(dirname(`tables/${name}`), { recursive: true });
  writeFileSync(`tables/${name}`, `${JSON.stringify(table, null, 1).replaceAll('\n ', '\n')}\n`);
}
