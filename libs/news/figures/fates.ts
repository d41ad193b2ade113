/** What became of the people that a figure counts. The encoder hardly tells "killed" from "injured". */
export type Fate = 'dead' | 'injured' | 'missing' | 'rescued';

/** The starts of words, as patterns. In scripts that join words or particles, any part of one. */
const WORDS: Record<Fate, [starts: string, parts: string]> = {
  dead: [
    String.raw`kill,dead\b,died,die\b(?= (in|as|after)\b),death,fatalit,bodies,mort[se]?\b,mortes,tué,décè,décéd,muert,muri,muere,
    fallec,morr,mortos,morti,uccis,vittime,toll\b,tote\b,toten,getötet,todes,starben,ums leben,doden,zgin,zabit,mrtv,zemřel,ölü,öldü,hayatını kaybet,
    tewas,meninggal,погиб,убит,загин,загибл,жертв,νεκρ,σκοτ,मौत,मारे,मृत,کشته`,
    'قتل,قتيل,مصرع,وفاة,بحياة,הרוג,נהרג,死,遇难,遇難,罹難,丧生,사망,숨지,숨졌,숨진,เสียชีวิต',
  ],
  injured: [
    'injur,wound,hurt,bless[eé],herid,ferid,ferit,verletz,gewond,rann,zraně,yaral,luka,terluka,ранен,пострада,поранен,τραυματ,घायल,زخمی',
    'جرح,جريح,أصيب,إصابة,مصاب,פצוע,נפצע,伤,傷,けが,부상,다치,다쳤,บาดเจ็บ',
  ],
  missing: [
    'missing,disparu,desaparecid,dispers,vermiss,vermist,zagin,pohřeš,kayıp,hilang,пропа[влд],зникл,αγνοο,लापता,ناپدید',
    'مفقود,فقدان,נעדר,失踪,失联,不明,실종,สูญหาย',
  ],
  rescued: [
    'rescued,surviv,rescapé,secouru,sauvé,rescatad,superviv,sobreviv,resgatad,salvat,gerettet,überleb,спасен,спасён,выжи,врятов',
    'ناج,إنقاذ,ניצול,获救,幸存,救起,救助,구조',
  ],
};

const either = (list: string) => list.split(/,\s*/).join('|');
const PATTERNS = Object.entries(WORDS).map(([fate, [starts, parts]]) => ({
  fate: fate as Fate,
  pattern: new RegExp(String.raw`(?<![\p{L}\p{M}])(?:${either(starts)})|${either(parts)}`, 'giu'),
}));
/** Past "and", a sentence has gone on to count others. */
const AND = /\s(?:and|et|und|y|e|en|и|та|ve|dan|και|और)\s|\sو(?=إصاب|أصيب|جرح|فقد|مقتل|قتل)/iu;
/** In characters. */
const REACH = 60;

/** The fate that is named nearest to a figure, in the texts on its left and its right. */
export function fateBetween(left: string, right: string): Fate | undefined {
  const before = left.slice(-REACH).split(AND).at(-1) ?? '';
  const after = right.slice(0, REACH).split(AND)[0] ?? '';
  const found = PATTERNS.flatMap(({ fate, pattern }) => [
    ...Array.from(after.matchAll(pattern), ({ index }) => ({ fate, distance: index })),
    ...Array.from(before.matchAll(pattern), ({ index, 0: word }) => ({
      fate,
      distance: before.length - index - word.length,
    })),
  ]);
  return found.sort((a, b) => a.distance - b.distance)[0]?.fate;
}
