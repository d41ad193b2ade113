/** Words that say a figure is not exact, in the languages of the bundled feeds. */
const HEDGES =
  `about,around,some,nearly,almost,roughly,approximately,over,than,least,to,environ,près de,plus de,moins,
  quelque,unos,unas,casi,cerca de,más de,menos,mais de,quase,circa,oltre,almeno,più di,etwa,rund,fast,als,über,
  mindestens,около,более,почти,свыше,менее,близько,понад,майже,yaklaşık,en az,نحو,حوالي,حوالى,قرابة,أكثر من,حدود,بیش از,
  כ-,מעל,יותר מ-,करीब,लगभग,कम से कम,약,최소`.split(/,\s*/);
const HEDGE_BEFORE = new RegExp(
  String.raw`((?<!\p{L})(${HEDGES.join('|')})|[约約近超逾]过?|至少)\s?\p{Sc}?$`,
  'iu',
);
const HEDGE_AFTER = /^([余餘多여]|.?(以上|左右|余り|超)|\s(से (अधिक|ज्यादा)|على الأقل))/u;

export function isHedged(before: string, after: string): boolean {
  return HEDGE_BEFORE.test(before) || HEDGE_AFTER.test(after);
}
