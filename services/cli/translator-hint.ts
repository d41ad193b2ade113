import type { Story, WholeStory } from '../../libs/events/index.ts';
import { isUntranslated } from './render/story.ts';
import type { Session } from './session.ts';

const HINT =
  'Quotes tagged with a language are untranslated. For machine translations, name a server in crosswire.yaml, ' +
  'such as `translator: { type: libretranslate, url: "http://localhost:5000" }` (see docs/translation.md).';

const told = new WeakSet<Session>();

/** Call it with each story that a person is shown. It tells them once how to get translations, if they need to. */
export function hintAtTranslator(session: Session, story: Story | WholeStory): void {
  const { translator, languages } = session.settings;
  if (translator || session.json || told.has(session) || !isUntranslated(story, languages[0] ?? 'en')) return;
  told.add(session);
  session.telemetry.log.info(HINT);
}
