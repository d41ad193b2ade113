// Summarizes three invented reports of one event, and shows what their languages share.
// The first run downloads the model. From a clone: npm run build && node examples/one-story.mjs
import { compare, summarize } from 'crosswire';

/** @type {import('crosswire').Article[]} */
const articles = [
  {
    source: 'Harbour Ledger',
    title: 'Storm closes the port of Valdera',
    text: `A storm closed the port of Valdera on Monday, the harbour authority said.
      Ferries to the islands will not sail until Thursday.
      Waves of nine metres damaged the northern breakwater.`,
  },
  {
    source: 'Meridian Dispatch',
    title: 'Valdera port shut as storm hits the coast',
    text: `The port of Valdera was shut on Monday as a storm hit the coast.
      About 300 lorries are waiting on the road to the terminal.`,
  },
  {
    source: 'Courrier des Brumes',
    title: 'Une tempête ferme le port de Valdera',
    text: `Une tempête a fermé le port de Valdera lundi, selon la capitainerie.
      Les ferries vers les îles ne partiront pas avant jeudi.
      Les syndicats accusent le maire d'avoir détourné les fonds destinés aux réparations.`,
  },
];

const story = await summarize(articles, { words: 30 });
console.log(story.title.en?.text);
for (const { text, source } of story.summary.en ?? []) console.log(`  ${text} (${source})`);

const { claims } = await compare(articles);
for (const { status, languages, evidence } of claims) {
  console.log(`${status} [${languages.join(', ')}] ${evidence[0]?.text}`);
}
