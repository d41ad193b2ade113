export { faultIn, faultOfForm, isEncoded, leastCosineOf, type Meanings, type Translated } from './check.ts';
export { type Original, type Shown, untranslatedIn, withTranslations } from './quotes.ts';
