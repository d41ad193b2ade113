import { type Element, lengthOf, wordsIn } from './dom.ts';

/** An offer or a request for consent is no longer. More text behind a paywall's mark is the article itself. */
const LONGEST_WALL = 1200;

const WALL_WORDS = /(^| )(pay ?wall|reg ?wall|paygate|barrier|piano|subscription|abo|consent|gdpr|cmp)( |$)/;
/** How schema.org marks the part that is not free. It allows only a class. */
const PAID_PART = /"cssSelector"\s{0,9}:\s{0,9}"\.([\w-]{1,80})"/g;
const NOT_FREE = /"isAccessibleForFree"\s{0,9}:\s{0,9}"?false/i;

/** Removes the offers and dialogs that a page marks as such. */
export function removeWalls(body: Element, html: string): void {
  const paid = new Set(NOT_FREE.test(html) ? [...html.matchAll(PAID_PART)].map(([, name]) => name) : []);
  const isWall = (element: Element) =>
    element.matches('dialog, [role=dialog], [role=alertdialog]') ||
    WALL_WORDS.test(`${wordsIn(element, 'class')} ${wordsIn(element, 'id')}`) ||
    (element
      .getAttribute('class')
      ?.split(/\s+/)
      .some((name) => paid.has(name)) &&
      OFFER.test(element.textContent));
  // Some sites put the paywall's mark on each paragraph of the article.
  for (const element of body.querySelectorAll('div, section, form, dialog')) {
    if (isWall(element) && !element.querySelector('h1') && lengthOf(element) <= LONGEST_WALL)
      element.remove();
  }
}

/** What a wall is about, in the languages with the most news. */
const OFFER =
  /subscri|abonn|\babo\b|abonam|abone|suscri|assina(?:nte|tura)|abbona|prenumer|předplat|подпис[кч]|передплат|اشترا?ك|सब्सक्र|订阅|訂閱|購読|有料会員|구독|cookie|çerez|куки/i;
/** What it asks of its reader, or promises. */
const APPEAL =
  /(?:sign|log) ?(?:in|up)\b|(?:continue|keep) reading|unlimited|cancel|free trial|(?:per|a|\/) ?(?:month|week)|consent|privacy|anmeld|melden sie|weiterlesen|kündig|einwillig|connectez|réservé|la suite|sans engagement|par mois|inicia sesión|seguir leyendo|al mes|consentim|continu\S{1,3} (?:a )?le[nrg]|por mês|accedi|al mese|consenso|inlog|verder ?lez|zaloguj|přihla|giriş yap|войдите|увійдіть|продолжить чтение|تسجيل الدخول|登录|登入|ログイン|続きを|로그인/i;

/**
 * The text without the offer that it ends in, where the page does not mark one. An article whose title or first
 * paragraph speaks of subscriptions or cookies is left whole.
 */
export function withoutOffer(text: string, title = ''): string {
  const lines = text.split('\n');
  if (OFFER.test(`${title} ${lines[0]}`)) return text;
  const isPitch = (line: string) => OFFER.test(line) || APPEAL.test(line);
  let start = lines.length;
  for (let at = lines.length - 1; at > 0 && lines.slice(at).join().length <= LONGEST_WALL; at--) {
    const tail = lines.slice(at);
    const opens = OFFER.test(tail[0] ?? '') || (start === at + 1 && isPitch(tail[0] ?? ''));
    if (opens && APPEAL.test(tail.join()) && tail.filter(isPitch).length * 2 >= tail.length) start = at;
  }
  return lines.slice(0, start).join('\n');
}
