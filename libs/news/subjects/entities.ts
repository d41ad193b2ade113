import type { Entity } from '../../events/index.ts';
import { fold } from '../../language/text/index.ts';
import { tally } from '../../platform/collections/index.ts';
import type { Mention } from './mentions.ts';
import type { Names } from './names.ts';
import { inScriptOf } from './script.ts';
import { isAcronym, keysOf, wordsOfName } from './sound.ts';

const MOST_ENTITIES = 12;
const MOST_SPELLINGS = 16;
/** A name is the story's if this share of its articles have it. One in a teaser alone counts for less. */
const LEAST_SHARE = 0.12;
const IN_TEXT = 0.6;
/** Two words of different scripts are one name if they share so many consonants. */
const ALIKE = { marked: 2, unmarked: 4 };
/** No story has more names worth weighing, which bounds the work. */
const MOST_GROUPS = 80;

interface Named {
  lang: string;
  mentions: readonly Mention[];
}

/** The mentions of one person or organisation. */
interface Group {
  id: string;
  /** The fullest spelling. */
  name: string;
  isDoubtful: boolean;
  /** Its words, folded, and the keys of the first and the last. */
  words: string[];
  first: string[];
  last: string[];
  spellings: Map<string, number>;
  weights: Map<Named, number>;
}

/** A story's people and organisations, the most named first. */
export function entitiesOf(articles: readonly Named[], names: Names, reader: string): Entity[] {
  const groups: Group[] = [];
  for (const [mention, article] of inOrderOfTrust(articles, names)) {
    let group = groups.find((each) => isOf(each, mention) && !names.isBarred(each.id, mention.text));
    if (!group && groups.length < MOST_GROUPS) {
      group = groupOf(mention, names);
      if (group) groups.push(group);
    }
    if (!group) continue;
    group.spellings.set(mention.text, (group.spellings.get(mention.text) ?? 0) + 1);
    group.weights.set(article, Math.max(group.weights.get(article) ?? 0, mention.inTitle ? 1 : IN_TEXT));
  }
  return groups
    .map((group) => ({ group, weight: [...group.weights.values()].reduce((a, b) => a + b, 0) }))
    .filter(({ group, weight }) => weight >= LEAST_SHARE * articles.length && isConfirmed(group))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_ENTITIES)
    .map(({ group: { id, name, spellings: counts } }) => {
      const spellings = [...counts.keys()].sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
      const known = names.get(id);
      const choices = [...(known?.spellings ?? [name]), ...spellings];
      return {
        id,
        name: inScriptOf(reader, choices) ?? known?.name ?? name,
        spellings: spellings.slice(0, MOST_SPELLINGS),
      };
    });
}

/** Known names, then full ones, then single words, then hints. English spells a name as most will type it. */
function inOrderOfTrust(articles: readonly Named[], names: Names): [Mention, Named][] {
  // A user may have named a sound since the article was read.
  const known = (mention: Mention): Mention => {
    const id = mention.sound && names.bySound(mention.sound);
    return id ? { id, text: mention.text, inTitle: mention.inTitle } : mention;
  };
  const all = articles.flatMap((article) =>
    article.mentions.map((each) => ({ mention: known(each), article })),
  );
  const counts = tally(all.map(({ mention }) => mention.text));
  const trustOf = ({ id, sound, keys = [], text }: Mention, { lang }: Named) => {
    const kind = id ? 3 : !sound ? 0 : keys.length > 1 ? 2 : 1;
    const script = lang === 'en' ? 2 : Number(/^\p{sc=Latin}/u.test(text));
    return 3 * kind + script + 1 - 1 / (counts.get(text) ?? 1);
  };
  return all
    .map(({ mention, article }) => ({ mention, article, trust: trustOf(mention, article) }))
    .sort((a, b) => b.trust - a.trust || a.mention.text.length - b.mention.text.length)
    .map(({ mention, article }) => [mention, article]);
}

function groupOf({ id, sound, text, keys, isDoubtful = false }: Mention, names: Names): Group | undefined {
  const own = id ?? sound;
  if (!own || names.isBarred(own, text)) return undefined;
  const known = id ? names.get(id) : undefined;
  const name = known?.name ?? text;
  // An organisation is not called by the last word of its name.
  const words = !known || known.isPerson ? wordsOfName(name) : [];
  const sounds = keys ?? words.map((word) => keysOf([word]));
  return {
    id: own,
    name,
    isDoubtful,
    words: (known ? words.slice(-1) : words).map(fold),
    first: sounds[0] ?? [],
    last: isAcronym(name) ? [] : (sounds.at(-1) ?? []),
    spellings: new Map(),
    weights: new Map(),
  };
}

function isOf(group: Group, { id, sound, text, keys = [] }: Mention): boolean {
  if (id) return id === group.id;
  if (sound === group.id || group.spellings.has(text)) return true;
  const isAlike = (own: string[], others: string[] = [], least = 0) =>
    others.some((key) => key.length >= least && own.includes(key));
  if (keys.length > 1) return isAlike(group.first, keys[0]) && isAlike(group.last, keys.at(-1), 1);
  if (isAcronym(text)) return false;
  const isAlphabetic = /^\p{Lu}/u.test(text);
  if (isAlphabetic && group.words.includes(fold(text))) return true;
  // Chinese, Japanese and Korean have candidates only where a word looks foreign.
  const isMarked = sound !== undefined || /^[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text);
  return isAlike(group.last, keys[0], isMarked ? ALIKE.marked + Number(isAlphabetic) : ALIKE.unmarked);
}

/** A doubtful name takes two languages, or two titles. */
function isConfirmed({ isDoubtful, weights }: Group): boolean {
  if (!isDoubtful) return true;
  const languages = new Set(Array.from(weights.keys(), ({ lang }) => lang));
  return languages.size > 1 || [...weights.values()].filter((weight) => weight > IN_TEXT).length > 1;
}
