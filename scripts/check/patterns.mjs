// Fails if a regular expression of the product can take more than linear time. Arguments narrow it to some paths.
import { collect, sourceFiles } from './patterns/collect.mjs';
import { faultOf } from './patterns/judge.mjs';

const ADVICE = `
Rewrite a slow pattern: anchor it, bound its repeats, or let a run start only once, as in (?<!\\s)\\s+$.
Build patterns with "new RegExp" at the top of a module, and from nothing that comes from outside.`;

const wanted = process.argv.slice(2);
const files = ['libs', 'services']
  .flatMap(sourceFiles)
  .filter((file) => wanted.length === 0 || wanted.some((path) => file.startsWith(path)));
if (files.length === 0) {
  console.error(`There is no source file under ${wanted.join(' or ')}.`);
  process.exit(2);
}

const { patterns, unseen } = await collect(files, (file) => `dist/${file.replace(/ts$/, 'js')}`);
for (const { file, line } of unseen)
  console.log(`${file}:${line}: not built as the module loads, so unchecked`);
let faults = unseen.length;
for (const pattern of patterns) {
  const fault = await faultOf(pattern);
  if (!fault) continue;
  faults++;
  console.log(`${pattern.file}:${pattern.line}: ${fault.growth}, as on ${fault.example}`);
  console.log(`  /${fault.part.slice(0, 200)}/${pattern.flags}`);
}
console.log(`${patterns.length} patterns, ${faults} at fault.${faults > 0 ? `\n${ADVICE}` : ''}`);
process.exit(faults > 0 ? 1 : 0);
