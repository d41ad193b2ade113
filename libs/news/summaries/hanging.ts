import type { Sentence } from './sentence.ts';

/** First words that lean on the sentence before: pronouns, demonstratives and connectives. */
const OPENERS: Record<string, string> = {
  ar: 'و?أضافت?|و?اضافت?|و?تابعت?|و?أردفت?|و?لكن|لكنه|لكنها|و?هو|و?هي|و?هم|و?هذا|و?هذه|و?ذلك|كما|كذلك|ومع ذلك|إلا أن|غير أن|أيضا|و?يأتي (?:ذلك|هذا)',
  cs: 'on|ona|oni|ten|ta|to|ti|tento|tato|toto|tyto|jeho|její|jejich|ale|avšak|však|nicméně|také|proto|přesto|navíc|dodala?|podle (?:něj|ní|nich)',
  de: 'er|sie|ihre?[mnrs]?|seine?[mnrs]?|diese?[mnrs]?|aber|doch|jedoch|allerdings|dennoch|außerdem|zudem|deshalb|daher|dabei|damit|dazu|darin|demnach|dort|denn|und|das (?:ist|sei|hat|teilte|sagte|berichte\\p{L}+)',
  el: 'αυτ(?:ός|ή|ό|οί|ές|ά)|ωστόσο|όμως|αλλά|επίσης|επιπλέον|πρόσθεσε|παρόλα αυτά|εντούτοις|έτσι',
  en: 'he|she|they|his|her|their|its|it(?! (?:is|was|has been|remains) (?:not |un)?(?:\\p{L}+ed|clear|known|thought|likely|possible)\\b)|this(?! (?:week|weekend|month|year|morning|evening))|that|these|those|such|both|however|but|yet|and|also|so|still|nevertheless|nonetheless|moreover|furthermore|therefore|thus|instead|meanwhile|then|in addition|additionally|as a result|on the other hand|the (?:latter|former,)|i|we|you|our|my|here',
  es: 'él|ella|ellos|ellas|sus?|esto|eso|ese|esa|estos|estas|est[ea](?! (?:lunes|martes|miércoles|jueves|viernes|sábado|domingo|semana|mes|año|mañana|noche))|pero|sin embargo|no obstante|además|asimismo|también|por (?:eso|ello|su parte|otro lado)|y|así|añadió|agregó',
  fr: "il(?! (?:y a|faut|s['’]agit))|elle|ils|elles|son|sa|ses|leurs?|cela|ceci|c['’](?:est|était)|ces|cet|ce(?:tte)?(?! (?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|matin|soir|nuit|semaine|année|week))|celui|celle|ceux|mais|cependant|toutefois|pourtant|néanmoins|en outre|en revanche|par ailleurs|de plus|en effet|ainsi|donc|et|or|selon (?:lui|elle|eux)|je|j|nous|vous",
  he: 'הוא|היא|הם|הן|זה|זאת|זו|אבל|אך|אולם|ואולם|עם זאת|בנוסף|כמו כן|לכן|לדבריו|לדבריה|אלא',
  hi: 'वह|वे|उन्होंने|उन्हें|उसने|उनक[ाीे]|उसक[ाीे]|इसक[ाीे]|इससे|इसमें|यह|ये|लेकिन|हालांकि|हालाँकि|मगर|परन्तु|परंतु|और|इसलिए|वहीं',
  it: 'lui|lei|loro|egli|quest[oaie]|ciò|ma|però|tuttavia|inoltre|infatti|quindi|e|lo ha',
  ko: '그는|그녀는|그들은|그의|이는|이에|이어|이들은|그러나|하지만|그런데|또한?|그리고|다만|한편|따라서|그러면서',
  nl: 'hij|zij|ze|zijn|haar|hun|dit|dat|deze|maar|echter|toch|bovendien|ook|daarom|en',
  pl: 'on|ona|oni|jego|jej|ich|to|ten|ta|te|ale|jednak|natomiast|ponadto|dlatego|z kolei|i|a|podobnie|dodała?',
  pt: 'ele|ela|eles|elas|seus?|suas?|isso|isto|ess[ea]s?|mas|porém|contudo|no entanto|entretanto|além disso|também|por isso|e|segundo el[ea]',
  ru: 'он|она|они|оно|его|е[её]|их|это|этот|эта|эти|об этом|при этом|но|однако|также|кроме того|поэтому|и|а|по (?:его|е[её]|их) \\p{L}+|так,',
  tr: 'o|onlar|onun|bu|bunun|ancak|ama|fakat|ayrıca|öte yandan',
  uk: 'він|вона|вони|його|її|їх|це|цей|ця|ці|про це|але|однак|проте|також|крім того|тому|за (?:його|її) словами',
};

/** In scripts without spaces an opener needs no boundary after it. */
const UNSPACED_OPENERS: Record<string, string> = {
  ja: '彼|これ|それ|この|その|しかし|だが|ただ|また、|一方|さらに|そして|同氏',
  th: 'เขา|เธอ|พวกเขา|แต่|อย่างไรก็|นอกจากนี้|ทั้งนี้|และ',
  zh: '他|她|它|[这這](?!次)|[该該]|此外|但|然而|不[过過]|因此|所以|而且?|同[时時]|[对對]此|另外|其中',
};

const patterns = new Map([
  ...Object.entries(OPENERS).map(
    ([lang, words]) => [lang, new RegExp(`^(?:${words})(?![\\p{L}\\p{M}-])`, 'iu')] as const,
  ),
  ...Object.entries(UNSPACED_OPENERS).map(([lang, words]) => [lang, new RegExp(`^(?:${words})`)] as const),
]);

/** A speaker who is only a pronoun: `"...," he said`, `a-t-elle ajouté`, `sagte er`. */
const PRONOUN_SPEAKER =
  /[,"”»“] ?(?:s?he|they) (?:said|says|added|told|wrote)|\b(?:said|added) s?he\b|-t-(?:il|elle)\b|\b(?:sagte|erklärte|so) (?:er|sie)\b|(?:сказала?|добавила?|заявила?) она?[ .]/u;

/** A subject that is only a pronoun, after an opening phrase: `According to the survey, it had`. */
const LATE_PRONOUN =
  /^[^,]{1,60}, (?:s?he|they|it(?! (?:is|was|has been) \p{L}+ed that)|elles?|ils|il(?! (?:y|faut|s['’]agit|semble))) /u;

/** Whether a sentence makes sense only after the one before it. */
export function hangs({ text, lang, position }: Pick<Sentence, 'text' | 'lang' | 'position'>): boolean {
  if (patterns.get(lang)?.test(text)) return true;
  // An article's first sentence has nothing before it, so its pronouns are its own.
  return position > 1 && (PRONOUN_SPEAKER.test(text) || LATE_PRONOUN.test(text));
}
