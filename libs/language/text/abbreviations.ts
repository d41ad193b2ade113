const set = (list: string) => new Set(list.split(/\s+/));

/** Titles that news in any language puts before a name. */
const EVERYWHERE = set('mr mrs ms dr prof st jr sr vs');

/** Abbreviations that are nearly always followed by more of their sentence. */
const BY_LANGUAGE = new Map(
  Object.entries({
    cs: 'tzv např tj resp mj gen ing mudr judr mgr sv č doc plk cca tzn ul mil mld',
    de: 'bzw ca nr hr fr sog vgl ggf evtl inkl exkl bzgl zzgl gem lt ehem stellv mind max geb str jh tsd mill mio mrd abs bspw gen dipl ing rd tel',
    el: 'κ κα δρ αρ εκατ δισ εκ αγ',
    en: `gen gov sen rep rev lt col sgt capt cmdr maj adm cpl pvt spc pfc brig cdr det supt insp hon pres mt ft messrs approx v
      atty supv asst assoc amb sec secy treas dept univ fr ste govs sens reps drs profs lieut comdr ens cllr rt wm
      jas chas geo est incl excl viz cf`,
    es: 'sra sres srta dra gral lic ing ud uds av avda núm art sto sta ee',
    fr: 'mm mme mmes mlle me mgr pr ste av bd env cf art',
    hi: 'डॉ डा प्रो श्री मि ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई जेड',
    it: 'sig dott on avv ing sen art mons gen',
    nl: 'dhr mevr drs ir bijv ca nr',
    pl: 'gen płk ks św ul tzw np im ok inż hab godz tys woj ds',
    pt: 'sra dra gen av art',
    ru: 'ул им тыс св ген проф см ст пос обл',
    tr: 'doç av org sn alb',
    uk: 'вул ім тис св ген проф див ст обл',
  }).map(([lang, list]) => [lang, set(list)]),
);

/** English ones that end a name, and so a sentence as often as not. What follows them decides. */
export const NAME_ENDINGS =
  set(`corp inc co cos ltd bros plc blvd ave rd hwy ln pkwy sq jr sr assn intl natl ala ariz ark
  calif colo conn del fla ga ill ind kan ky la md mass mich minn miss mo mont neb nev okla ore pa tenn va vt wash wis wyo`);

/** Abbreviations only where a number follows, as in "No. 10" and "Nov. 5". */
const BEFORE_NUMBER = set(
  'no nos n nr p pp art vol fig rs jan feb mar apr jun jul aug sep sept oct nov dec janv févr avr juil déc okt dez',
);

/** Languages that write an ordinal as a number with a full stop. */
export const DOTTED_ORDINALS = set('cs da de et fi hr hu is lv nb no sk sl sr tr');

/** Words that begin an English sentence, and would not go on from "U.S." with a capital. */
export const SENTENCE_OPENERS =
  set(`The A An He She It They We I You But And In On At For By As If When While After
  Before Since This That There However Those These His Her Its Their Our Some Many Most No Police Officials`);

export function isAbbreviation(word: string, lang: string, beforeNumber: boolean): boolean {
  const lower = word.toLowerCase();
  return (
    EVERYWHERE.has(lower) ||
    BY_LANGUAGE.get(lang)?.has(lower) === true ||
    (beforeNumber && BEFORE_NUMBER.has(lower))
  );
}
