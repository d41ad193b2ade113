import { createRequire } from 'node:module';

/** The English list of stopwords-iso holds "fire", "bill", "million" and "world", which in news are the news. */
const ENGLISH = `a about above after again against all also am an and any are aren as at be because been before
being below between both but by can could couldn d did didn do does doesn doing don down during each few for from
further had hadn has hasn have haven having he her here hers herself him himself his how however i if in into is isn
it its itself just ll m may me might more most must my myself no nor not now of off on once only or other our ours
out over own re s said same say says shall she should shouldn since so some such t than that the their theirs them
themselves then there these they this those though through to too under until up upon ve very was wasn we were weren
what when where whether which while who whom whose why will with within would wouldn yet you your yours`;

const lists = new Map<string, ReadonlySet<string>>([['en', new Set(ENGLISH.split(/\s+/))]]);

/** Whether a lower-case word says little by itself. No word does, in a language that has no list. */
export function isStopWord(word: string, lang: string): boolean {
  let list = lists.get(lang);
  if (!list) {
    const all: Record<string, string[]> = createRequire(import.meta.url)('stopwords-iso');
    const name = lang === 'nb' ? 'no' : lang;
    if (!Object.hasOwn(all, name)) return false;
    list = new Set(all[name]?.filter((entry) => !/^\p{N}+$/u.test(entry)));
    lists.set(lang, list);
  }
  return list.has(word);
}
