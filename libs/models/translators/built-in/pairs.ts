import { languageName } from '../../../language/tags/index.ts';

/** Mozilla's names for a language that it may not list under its tag, the best first. */
const NAMES: Record<string, string[]> = {
  no: ['nb', 'no'],
  nb: ['nb', 'no'],
  nn: ['nn', 'no'],
  sr: ['sr', 'hbs'],
  hr: ['hr', 'hbs'],
  bs: ['bs', 'hbs'],
  sh: ['hbs', 'hr'],
  zh_hant: ['zh_hant', 'zh'],
};

/** Whether it has the form of a model's name, such as `es-en` or `zh_hant-en`. That makes it a safe folder's name. */
export const isPair = (name: string): boolean =>
  /^[a-z]{2,3}(_[a-z]{2,8})?-[a-z]{2,3}(_[a-z]{2,8})?$/.test(name);

const namesOf = (lang: string) => (Object.hasOwn(NAMES, lang) ? (NAMES[lang] as string[]) : [lang]);

/** Every model has English on one side. For each step from one language to another, the models that could take it. */
export function pairsBetween(from: string, to: string): string[][] {
  if (from === to) return [];
  return [
    ...(from === 'en' ? [] : [namesOf(from).map((name) => `${name}-en`)]),
    ...(to === 'en' ? [] : [namesOf(to).map((name) => `en-${name}`)]),
  ];
}

/** Such as "Spanish to English". */
export function describePair(pair: string): string {
  const nameOf = (name: string) => (name === 'zh_hant' ? 'traditional Chinese' : languageName(name));
  return pair.split('-').map(nameOf).join(' to ');
}
