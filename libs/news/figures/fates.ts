import { anyOf, type WordList } from './word-list.ts';

/** What became of the people that a figure counts. The encoder hardly tells "killed" from "injured". */
export type Fate = 'dead' | 'injured' | 'missing' | 'rescued' | 'hit' | 'arrested' | 'evacuated';

const WORDS: Record<Fate, WordList> = {
  dead: [
    String.raw`kill,dead\b,lives\b,died,die\b(?= (in|as|after)\b),death,fatalit,bodies,mort[se]?\b,mortes,tué,décè,décéd,muert,muri,muere,
    fallec,morr,mortos,morti,uccis,vittime,toll\b,toter?\b,toten,getötet,todes,starben,ums leben,doden,zgin,zabit,mrtv,zemřel,ölü,öldü,hayatını kaybet,
    tewas,meninggal,ofiar,nie żyj,śmier,zmarł,cadáver,óbito,mat(a|an|am|ou|ó|aron)\b,tu(e|ent|ant)\b,leichen,tötet,умер,скончал,погиб,убит,загин,загибл,жертв,νεκρ,σκοτ,मौत,मारे,मृत,मरने,کشته`,
    'قتل,قتيل,مصرع,وفاة,بحياة,شهيد,شهداء,استشه,حتفه,ضحايا,הרוג,נהרג,נספו,נרצח,מתים,死(?![伤傷]),犠牲,丧生,喪生,身亡,喪命,丧命,遇难,遇難,罹難,丧生,사망,숨지,숨졌,숨진,เสียชีวิต',
  ],
  injured: [
    'injur,wound,hurt,bless[eé],herid,ferid,ferit,verletz,gewond,rann,ranion,obraże,zraně,yaral,luka,terluka,ранен,ранил,пострада,поранен,ранил,τραυματ,घायल,زخمی',
    'جرح,جريح,أصيب,إصابة,مصاب,פצוע,נפצע,(?<!死)[伤傷](?!亡),けが,ケガ,부상,다치,다쳤,บาดเจ็บ',
  ],
  // The dead and the injured together.
  hit: ['casualt', '死伤,死傷,伤亡,傷亡,사상자'],
  missing: [
    'missing,disparu,desaparecid,dispers,vermiss,vermist,zagin,pohřeš,kayıp,hilang,пропа[влд],зникл,αγνοο,लापता,ناپدید',
    'مفقود,فقدان,נעדר,失踪,失联,不明,실종,สูญหาย',
  ],
  rescued: [
    'rescued,surviv,rescapé,secouru,sauvé,rescatad,superviv,sobreviv,resgatad,salvat,gerettet,überleb,спасен,спасён,выжи,врятов',
    'ناج,إنقاذ,ניצול,获救,幸存,救起,救助,구조',
  ],
  arrested: [
    'arrest,detain,arrêté,interpel,deten,detid,pres[oa]s,festgenommen,festnahm,verhaft,zatrzyma,areszt,gözalt,задерж,арест,затрим,गिरफ्तार,بازداشت',
    'اعتقال,اعتقل,إيقاف,توقيف,נעצר,עצורים,逮捕,被捕,拘束,拘留,체포',
  ],
  evacuated: [
    'evacu,évacu,evaku,ewaku,displaced,déplacé,desplazad,deslocad,sfollat,tahliye,эвакуир,евакуй',
    'إجلاء,نازح,نزوح,פונו,疏散,撤离,撤離,避難,대피',
  ],
};

const PATTERNS = Object.entries(WORDS).map(([fate, [starts, parts]]) => ({
  fate: fate as Fate,
  pattern: new RegExp(anyOf(starts, parts), 'giu'),
}));
/** Past "and" or a pause, a sentence has mostly gone on to count others. */
const TURN =
  /[,،;؛:，、；：。·・‧/|]|\s(?:and|et|und|y|e|i|en|и|та|ve|dan|και|और)\s|\sو(?=إصاب|أصيب|جرح|فقد|مقتل|قتل|\s?\p{Nd}|$)|\sו-?$/giu;
/** In characters: how far a word reaches, and what a turn on the way counts for. */
const REACH = 80;
const TURN_LENGTH = 45;

interface Span {
  start: number;
  end: number;
}

/** The fate of each count of a sentence. A word tells that of one count, the nearest: "3 strikes kill 20". */
export function fatesOf<T extends Span>(text: string, counts: readonly T[]): Map<T, Fate> {
  const fates = new Map<T, Fate>();
  if (counts.length === 0) return fates;
  const words = PATTERNS.flatMap(({ fate, pattern }) =>
    Array.from(text.matchAll(pattern), ({ index, 0: word }) => ({
      fate,
      start: index,
      end: index + word.length,
    })),
  );
  const pairs = counts.flatMap((count) =>
    words.flatMap((word) => {
      const follows = word.start >= count.end;
      const between = follows ? text.slice(count.end, word.start) : text.slice(word.end, count.start);
      if (between.length > REACH) return [];
      const distance =
        between.length + TURN_LENGTH * (between.match(TURN)?.length ?? 0) + (follows ? 0 : 0.5);
      return distance <= REACH ? [{ count, word, distance }] : [];
    }),
  );
  const used = new Set<Span>();
  for (const { count, word } of pairs.sort((a, b) => a.distance - b.distance)) {
    if (fates.has(count) || used.has(word)) continue;
    fates.set(count, word.fate);
    used.add(word);
  }
  return fates;
}

const ANY_FATE = Object.values(WORDS)
  .map(([starts, parts]) => anyOf(starts, parts))
  .join('|');
const PERSON = String.raw`(?:pers|pesso|mensch|челов|людин|osob)\p{L}{0,5} (?:\p{L}{1,8} ){0,2}`;
const FATE_FOLLOWS = new RegExp(`^(?: (?:${PERSON})?|[人名][受被]?)(?:${ANY_FATE})`, 'iu');

/** Whether a "one" is a toll, as in "un mort", "one person was hurt" and "kills one". */
export function isBesideFate(left: string, right: string): boolean {
  const isObject =
    /\b(kill|injur|wound)(s|es|ed|ing) (at least )?$/i.test(left) && /^($|[,.;]| (and|in) )/.test(right);
  return isObject || FATE_FOLLOWS.test(right);
}
