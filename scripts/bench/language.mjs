// How often detection finds the `lang` that each article of a JSON Lines file is labelled with.
// usage: node scripts/bench/language.mjs FILE
import { readFileSync } from 'node:fs';
import { detectLanguage, primaryTag } from '../../dist/libs/language/text/index.js';

const lines = readFileSync(process.argv[2], 'utf8').split('\n');
const articles = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
const views = {
  'title and text': ({ title, text }) => [title, text].filter(Boolean).join('\n'),
  'title alone': ({ title, text }) => title || text.split('\n')[0],
};

for (const [view, textOf] of Object.entries(views)) {
  const errors = new Map();
  let right = 0;
  for (const article of articles) {
    const found = await detectLanguage(textOf(article));
    const error = `${article.lang} as ${found}`;
    if (found === primaryTag(article.lang)) right++;
    else errors.set(error, (errors.get(error) ?? 0) + 1);
  }
  const commonest = [...errors].sort(([, a], [, b]) => b - a).slice(0, 8);
  console.log(`${view}: ${right} of ${articles.length} (${((100 * right) / articles.length).toFixed(1)}%)`);
  for (const [error, count] of commonest) console.log(`  ${count} ${error}`);
}
