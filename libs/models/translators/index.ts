export { type Attempt, attemptAll } from './attempt.ts';
export { type Passage, Untranslatable } from './protocol.ts';
export { type TranslatorSettings, translateSettings } from './settings.ts';
export { createTranslator, REST_AFTER_FAILURE, type Translator } from './translator.ts';
