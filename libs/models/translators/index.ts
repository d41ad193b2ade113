export { type Passage, Untranslatable } from './protocol.ts';
export { type TranslatorSettings, translateSettings } from './settings.ts';
export {
  type Attempt,
  attemptAll,
  createTranslator,
  REST_AFTER_FAILURE,
  type Translator,
} from './translator.ts';
