import type { Story, WholeStory } from '../../libs/events/index.ts';
import { isUntranslated } from './render/story.ts';
import type { Session } from './session.ts';

const told = new WeakSet<Session>();

/** Tells the reader once how to have translations, after showing a story that needed one. */
export function hintAtTranslator(session: Session, story: Story | WholeStory): void {
  if (told.has(session) || session.json || session.settings.translator) return;
  if (!isUntranslated(story, session.reader)) return;
  told.add(session);
  session.telemetry.log.info(
    'a quote that no article has in your language stays in its own, tagged. To have it translated, set ' +
      '"translator" in crosswire.yaml (see docs/summaries.md)',
  );
}
