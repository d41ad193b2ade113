import { type Candidate, candidatesIn } from './candidates.ts';
import { pronunciationsOf } from './pronunciation.ts';
import { coarseKey } from './sounds.ts';

/** What seems to be the name of a person or an organisation. */
export interface Name {
  /** As it is written, from `start` to `end`. */
  text: string;
  start: number;
  end: number;
  /** The consonants of its last word, which are the same in most scripts. Other names may have them too. */
  key: string;
  /** Those of each word, in each way that it may be read. */
  keys: string[];
  /** False where an ordinary word would look the same: first in a sentence, in German, or in a script without capitals. */
  sure: boolean;
}

/** Where there are no capitals, a name is known by a title before it, or as the speaker before a colon. */
const TITLE =
  /(رئيس|الرئيس|وزير|الوزير|المستشار|السيد|נשיא|הממשלה|השר|ח"כ|رئیس|جمهور|وزیر|राष्ट्रपति|मंत्री|पीएम|सीएम|नेता) $/u;
const LONGEST_TITLE = 12;
const OPENS_SENTENCE = /(^|[\n.!?:|"“«„–—]) ?$/;
const MOST_WORDS = 4;

/** The names in a text, in order. Places are not among them. */
export function namesIn(text: string, lang: string): Name[] {
  const runs: Candidate[][] = [];
  let isOpen = false;
  for (const word of candidatesIn(text, lang)) {
    const isName = word.marked || isMarkedBySetting(text, word);
    const run = runs.at(-1);
    if (isName && isOpen && word.continues && run && run.length < MOST_WORDS) run.push(word);
    else if (isName) runs.push([word]);
    isOpen = isName;
  }
  return runs.map((run) => nameOf(text, run, lang)).filter(({ key }) => key !== '');
}

function isMarkedBySetting(text: string, { start, end, forms }: Candidate): boolean {
  // Korean candidates are those that look foreign or like a Korean name.
  if (/^\p{sc=Hangul}/u.test(forms[0] ?? '')) return true;
  const before = text.slice(Math.max(0, start - LONGEST_TITLE), start);
  return TITLE.test(before) || (text[end] === ':' && OPENS_SENTENCE.test(before));
}

function nameOf(text: string, run: Candidate[], lang: string): Name {
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const written = text.slice(start, end);
  const keys = run.map(({ forms }) => forms.flatMap((form) => pronunciationsOf(form, lang)).map(coarseKey));
  const opens = OPENS_SENTENCE.test(text.slice(Math.max(0, start - 2), start));
  const isCapitalised = /^\p{Lu}/u.test(written);
  const sure = isCapitalised && (run.length > 1 || /^.\p{Lu}/u.test(written) || (!opens && lang !== 'de'));
  return { text: written, start, end, key: keys.at(-1)?.[0] ?? '', keys: [...new Set(keys.flat())], sure };
}
