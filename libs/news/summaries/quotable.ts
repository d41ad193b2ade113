import { hangs } from './hanging.ts';
import type { Sentence } from './sentence.ts';
import { withText } from './sentences.ts';

/** Up to three words. The space between them is not optional, or a run of capitals could be cut in countless ways. */
const PLACE = String.raw`\p{Lu}[\p{L}.'’-]+(?: \p{Lu}[\p{L}.'’-]+){0,2} ?`;

/** What stands before a report's first words: bullets, a bracketed credit, a dateline. */
const PREAMBLE = new RegExp(
  [
    '^[•▪►▶●■◆*·]+ ?',
    String.raw`^(?:[【\[〔（(][^】\]〕）)]{1,40}[】\]〕）)] ?)+(?:[^=]{1,25}= ?|[-–—:：] ?)?(?!\p{Ll})`,
    String.raw`^[^.!?()]{0,40}(?:\. \d\d?)? ?\([\p{L} ./]{2,25}\) ?(?:[-–—]+|:) (?=[\p{Lu}\p{Lo}"“«])`,
    String.raw`^\p{Lu}{3}[\p{Lu} .'-]{0,25}(?:, [\p{L}\d .]{2,20}){0,2} ?(?:[–—]|--| -) ?(?=\p{Lu})`,
    String.raw`^${PLACE}, ${PLACE}(?:[–—]|--) (?=\p{Lu})`,
    String.raw`^\p{sc=Han}{2,8}\d+月\d+日[电電讯訊] ?(?:[（(][^）)]{1,30}[）)] ?)?`,
  ].join('|'),
  'u',
);

/** Captions, credits, bylines and an outlet's appeals, which are about the page and not the news. */
const FURNITURE = new RegExp(
  [
    String.raw`©|https?://|www\.|\S@\S[^\s@]*@?\.\p{L}| \| |getty images|all rights reserved|tous droits réservés`,
    String.raw`(?:^|[(\[/] ?)(?:file )?(?:photos?|photograph|fotos?|images?|bild|vid[eé]o|credits?|crédits?|source|фото|видео|صورة|צילום|写真|[图圖]片?|사진) ?[:：=/|]`,
    String.raw`\((?:ap|afp|reuters|file) photo|\((?:l|r|left|right|cent(?:er|re)|pictured|à gauche|à droite|links|rechts|слева|справа|左|右)\)`,
    `^(?:read (?:more|also|on)|also read|see also|related:|click|subscribe|sign up|follow (?:us|our|the latest|live)|watch:|listen:|here(?:'s|’s| is| are) (?:what|how|why|a look|every)|(?:additional )?reporting by|editing by|the post .* appeared first)`,
    '^(?:(?:à )?lire aussi|à lire|abonnez-vous|suivez|retrouvez|cliquez|lesen sie|mehr zum thema|lee también|lea también|suscríbete|leia (?:também|mais)|veja|saiba|confira|entenda|leggi anche|czytaj|zobacz|sprawdź|читайте|подробнее|подробности|подпи[сш]\\p{L}+|اقرأ أيض|आइए|पढ़ें)(?!\\p{L})',
    '기자(?:의 보도|가 보도|입니다)|ニュースサイト|点击|點擊',
  ].join('|'),
  'iu',
);
const NAME = String.raw`\p{Lu}[\p{L}.'’-]*`;
/** Two to four names, or one with a second capital. */
const AUTHOR = String.raw`\p{Lu}[\p{Ll}\p{Lt}\p{Lm}\p{Lo}.'’-]*(?:${NAME}(?: ${NAME}){0,3}|(?: ${NAME}){1,3}) ?`;
const OUTLET = String.raw`\p{Lu}[\p{L}.]*(?: \p{Lu}[\p{L}.]*)* ?`;
const BYLINE = new RegExp(
  String.raw`^(?:By|Par|Von|Por|Di) ${AUTHOR}(?:$|(?:and|et|und|y|e) \p{Lu}|, ${OUTLET}$)`,
  'u',
);

const CLOSERS = String.raw`[\s"'”’“»«)\]」』）״]*$`;
export const FULL_STOP = new RegExp(`[.!。！۔।॥։።။។|]${CLOSERS}`, 'u');
const TRAILS_OFF = new RegExp(String.raw`(?:…|\.\.|[:,;：，、?？؟])\.?${CLOSERS}`, 'u');
const WHOLLY_QUOTED = /^["“„«「][^"“”«»「」]*["”“»」][.。]?$/u;

/** Shorter is a label or an aside; longer is a list, or text that lost its punctuation. */
const FEWEST_WORDS = 5;
const MOST_WORDS = 90;
/** Past an article's opening, a sentence shorter than this leans on what stands before it, or is a caption. */
const SELF_CONTAINED_WORDS = 10;
const OPENING_SENTENCES = 2;
/** A line with no full stop is a subheading, unless it is this long and more text follows. */
const UNSTOPPED_WORDS = 14;

interface Quotable {
  /** Without its preamble, and so still verbatim. */
  sentence: Sentence;
  original: Sentence;
  /** It can be read only straight after the sentence before it. */
  hangs: boolean;
}

/** The sentences of one article's text that are whole statements of news. */
export function quotableSentences(article: readonly Sentence[]): Quotable[] {
  return article.flatMap((original, index) => {
    if (original.position === 0) return [];
    const sentence = withText(original, original.text.replace(PREAMBLE, ''));
    const { text, words, position } = sentence;
    if (words < FEWEST_WORDS || words > MOST_WORDS || TRAILS_OFF.test(text)) return [];
    const isLast = index === article.length - 1;
    if (!FULL_STOP.test(text) && (isLast || words < UNSTOPPED_WORDS)) return [];
    if (isFurniture(text) || isFragment(sentence)) return [];
    const isAside = position > OPENING_SENTENCES && words < SELF_CONTAINED_WORDS;
    return [{ sentence, original, hangs: isAside || hangs(sentence) || WHOLLY_QUOTED.test(text) }];
  });
}

/** The positions of one article's statements of news, its title's among them, each with whether it hangs. */
export function quotablePositions(article: readonly Sentence[]): Map<number, boolean> {
  const positions = new Map(quotableSentences(article).map((one) => [one.sentence.position, one.hangs]));
  if (article.some((sentence) => sentence.position === 0 && !isWeakHeadline(sentence)))
    positions.set(0, false);
  return positions;
}

export function isFurniture(text: string): boolean {
  return FURNITURE.test(text) || BYLINE.test(text);
}

/** Part of a longer quotation or bracket, or the rest of a sentence that began elsewhere. */
export function isFragment({ text, lang }: Pick<Sentence, 'text' | 'lang'>): boolean {
  const count = (marks: RegExp) => text.match(marks)?.length ?? 0;
  // Hebrew writes the mark inside its acronyms too.
  const quotes = count(/["“”„]/g) - count(/[א-ת]"[א-ת](?![א-ת]{2})/g);
  return (
    quotes % 2 === 1 ||
    count(/[«「(（]/g) !== count(/[»」)）]/g) ||
    /^(?:…|\.\.|[,;:])/.test(text) ||
    (lang !== 'ka' && /^\p{Ll}+(?:\s|,)/u.test(text))
  );
}

/** A headline that asks, teases or labels, and so says less than its length. */
export function isWeakHeadline({ text, words }: Sentence): boolean {
  return (
    words < FEWEST_WORDS ||
    /[?？؟!！|｜]|(?:…|\.\.\.)$/.test(text) ||
    FURNITURE.test(text) ||
    FORMAT.test(text)
  );
}

export const FORMAT =
  /(?:^|[\s[(【])(?:live(?: updates?)?|opinion|analysis|watch|vid[eé]o|en direct|direct|liveblog|liveticker|ao vivo|en vivo|en directo|na żywo|онлайн|видео|فيديو|مباشر)\s?[:,.\])】-]|^(?:what|why|how|who is) |what (?:to|we|you need to) know/iu;
