import { type Element, lengthOf, wordsIn } from './dom.ts';

/** An offer or a request for consent is no longer. More text behind a paywall's mark is the article itself. */
const LONGEST_WALL = 1200;

/** With no sign of an offer, only so short a block is taken for one, in a language whose words we lack. */
const LONGEST_NOTICE = 250;

const WALL_WORDS = /(^| )(pay ?wall|reg ?wall|paygate|subscription|abo|consent|gdpr)( |$)/;
/** These also mark a page's components, Italy's top stories and a reef. */
const LOOSE_WALL_WORDS = /(^| )(barrier|piano|cmp)( |$)/;
/** How schema.org marks the part that is not free. It allows only a class. */
const PAID_PART = /"cssSelector"\s{0,9}:\s{0,9}"\.([\w-]{1,80})"/g;
const NOT_FREE = /"isAccessibleForFree"\s{0,9}:\s{0,9}"?false/i;

/** Removes the offers and dialogs that a page marks as such. */
export function removeWalls(body: Element, html: string): void {
  const paid = new Set(NOT_FREE.test(html) ? [...html.matchAll(PAID_PART)].map(([, name]) => name) : []);
  const blocks = [...body.querySelectorAll('div, section, form, dialog')];
  const marksOf = (element: Element) => `${wordsIn(element, 'class')} ${wordsIn(element, 'id')}`;
  const isMarked = (element: Element) => WALL_WORDS.test(marksOf(element));
  const classes = blocks.filter(isMarked).map((element) => element.getAttribute('class'));
  const repeated = new Set(classes.filter((name, at) => name && name === classes[at + 1]));
  const isWall = (element: Element) => {
    const name = element.getAttribute('class');
    if (element.matches('dialog, [role=dialog], [role=alertdialog]')) return true;
    // The mark stands as often on the article that is paid for, whole or on each paragraph.
    if (isMarked(element))
      return hasPitch(element) || (lengthOf(element) <= LONGEST_NOTICE && !repeated.has(name));
    if (name?.split(/\s+/).some((one) => paid.has(one))) return OFFER.test(element.textContent);
    return (
      LOOSE_WALL_WORDS.test(marksOf(element)) &&
      OFFER.test(element.textContent) &&
      appeals(element.textContent)
    );
  };
  for (const element of blocks) {
    if (isWall(element) && !element.querySelector('h1') && lengthOf(element) <= LONGEST_WALL)
      element.remove();
  }
}

/** Whether it has an offer's words, or something to press that is not a link within a sentence. */
function hasPitch(element: Element): boolean {
  const { textContent: text } = element;
  if (OFFER.test(text) || appeals(text) || element.querySelector('button, input')) return true;
  return [...element.querySelectorAll('a')].some(
    (link) => lengthOf(link) * 2 > lengthOf(link.closest('p') ?? link),
  );
}

/** What a wall is about, in the languages with the most news. */
const OFFER =
  /subscri|abonn|\babo\b|abonam|abone|suscri|assina(?:nte|tura)|abbona|prenumer|předplat|подпис[кч]|передплат|اشترا?ك|सब्सक्र|订阅|訂閱|購読|有料会員|구독|cookie|çerez|куки/i;
/** What it asks of its reader. */
const APPEAL =
  /\b(?:sign|log) ?(?:in|up) (?:here|now|today|to|for)\b|(?:continue|keep) reading|subscribe (?:now|today|here|to (?:read|continue|unlock|get))|cancel (?:at )?any ?time|melden sie|weiterlesen|jederzeit (?:\w+ )?künd|connectez|abonnez|réservée? aux|la suite de|sans engagement|inicia sesión|suscríbete|seguir leyendo|continu\S{1,3} (?:a )?le[nrg]|accedi\b|abbonati (?:ora|subito|per)|inlog|verder ?lez|zaloguj|přihlas|giriş yap|войдите|увійдіть|продолжить чтение|تسجيل الدخول|登录|登入|ログイン|続きを|로그인/i;
/** What it promises. News of prices and of privacy has these words too, but does not say "you". */
const TERMS =
  /(?:sign|log) ?(?:in|up)\b|unlimited|cancel|free trial|(?:per|a|\/) ?(?:month|week)|consent|privacy|anmeld|kündig|einwillig|par mois|al mes|consentim|por mês|consenso/i;
const READER =
  /\b(?:[Yy]our?|Subscribe|Already|Ihr(?:e[mnrs]?)?|[Vv]ous|[Vv]otre|[Tt]u[aos]?|[Uu]sted|[Vv]ocê)(?![a-z])|[a-z] Sie\b/;

const appeals = (text: string) => APPEAL.test(text) || (TERMS.test(text) && READER.test(text));

/**
 * The text without the offer that it ends in, where the page does not mark one. An article whose title or first
 * paragraph speaks of subscriptions or cookies is left whole.
 */
export function withoutOffer(text: string, title = ''): string {
  const lines = text.split('\n');
  if (OFFER.test(`${title} ${lines[0]}`)) return text;
  const isPitch = (line: string) => OFFER.test(line) || APPEAL.test(line) || TERMS.test(line);
  let start = lines.length;
  for (let at = lines.length - 1; at > 0 && lines.slice(at).join().length <= LONGEST_WALL; at--) {
    const tail = lines.slice(at);
    const opens = OFFER.test(tail[0] ?? '') || (start === at + 1 && isPitch(tail[0] ?? ''));
    if (opens && appeals(tail.join()) && tail.filter(isPitch).length * 2 >= tail.length) start = at;
  }
  return lines.slice(0, start).join('\n');
}
