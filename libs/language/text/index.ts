export { hashText } from './hash.ts';
export { detectLanguage } from './language.ts';
export { isAnotherArticle, type Likeness, likenessOf } from './likeness.ts';
export { splitSentences } from './sentences.ts';
export { stem } from './stem.ts';
export { isStopWord } from './stop-words.ts';
export { tidy, toAscii } from './tidy.ts';
export { countWords, words } from './words.ts';
