/** How a figure says that it is not exact. "At least" is none of these: it is how any toll is given. */
export type Hedge = 'about' | 'over' | 'under';

/** In the languages of the bundled feeds: words before the figure, and patterns for where there are no spaces. */
const WORDS: Record<Hedge, [before: string, joinedBefore: string, after: string]> = {
  under: [
    'nearly,almost,less than,fewer than,up to,près de,moins de,presque,casi,quase,quasi,fast,knapp,bis zu,prawie,niemal,blisko,почти,майже,قرابة',
    '近',
    '.?(近く|弱| ?가까이)',
  ],
  over: [
    'over,than,tops,exceeds,plus de,más de,mais de,oltre,più di,als,über,ponad,более,свыше,больше,понад,أكثر من,بیش از,מעל,יותר מ-',
    '[超逾][过過]?',
    String.raw`[余餘多여]|.{0,2}(以上|余り|超| ?이상| ?넘)|\sसे (अधिक|ज्यादा)`,
  ],
  about: [
    'about,around,some,roughly,approximately,environ,quelque,unos,unas,cerca de,circa,etwa,rund,około,ok\\.,около,близько,yaklaşık,نحو,حوالي,حوالى,حدود,כ-,करीब,लगभग,약',
    '[约約]',
    '.?左右',
  ],
};

const PATTERNS = Object.entries(WORDS).map(([hedge, [before, joined, after]]) => ({
  hedge: hedge as Hedge,
  before: new RegExp(String.raw`((?<!\p{L})(${before.replaceAll(',', '|')})|${joined})\s?\p{Sc}?$`, 'iu'),
  after: new RegExp(`^(${after})`, 'u'),
}));

export function hedgeOf(before: string, after: string): Hedge | undefined {
  return PATTERNS.find((words) => words.before.test(before) || words.after.test(after))?.hedge;
}
