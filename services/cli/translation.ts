import { claimsNamedBy, type Story, type WholeStory } from '../../libs/events/index.ts';
import type { Priority } from '../../libs/models/translators/index.ts';
import type { Shown } from '../../libs/news/translations/index.ts';
import { commandLine } from './render/command.ts';
import { isUntranslated } from './render/story.ts';
import type { Session } from './session.ts';

interface Options extends Priority {
  /** The longest wait, in milliseconds. Without it, all are waited for. */
  wait?: number;
  /** The part that is printed, if not all is. */
  printed?: Shown;
  /** It goes to a destination, whatever form the command prints. */
  isSent?: boolean;
}

/** With the translations that it lacks, as far as they come in time. JSON is printed as it is stored. */
export async function translated<T extends Shown>(
  session: Session,
  shown: T,
  { wait, printed = shown, isSent, ...priority }: Options = {},
): Promise<T> {
  if ((session.json && !isSent) || !session.settings.translator || (wait !== undefined && wait <= 0))
    return shown;
  const [{ attemptAll }, { untranslatedIn, withTranslations }, { translatorOf }] = await Promise.all([
    import('../../libs/models/translators/index.ts'),
    import('../../libs/news/translations/index.ts'),
    import('../monitor/translation.ts'),
  ]);
  const translator = translatorOf(session);
  if (!translator) return shown;
  const to = session.reader;
  const passages = untranslatedIn(printed, to).map(({ text, lang }) => ({
    text,
    from: lang,
    to,
    ...priority,
  }));
  const late = new AbortController();
  const timer = wait && setTimeout(() => late.abort(), wait);
  const { translations } = await attemptAll(
    translator,
    passages,
    AbortSignal.any([session.signal, late.signal]),
  );
  clearTimeout(timer);
  const known = new Map(passages.map(({ text, from }, at) => [`${from} ${text}`, translations[at]]));
  return withTranslations(shown, to, ({ text, lang }) => known.get(`${lang} ${text}`));
}

/** A story whose comparison is printed, which has one quote of each claim that it names. */
export function translatedStory(
  session: Session,
  story: WholeStory,
  { articles = false } = {},
): Promise<WholeStory> {
  const named = claimsNamedBy(story.comparison);
  const claims = story.claims
    .filter(({ id, languages }) => named.has(id) && !languages.includes(session.reader))
    .map((claim) => ({ ...claim, evidence: claim.evidence.slice(0, 1) }));
  return translated(session, story, {
    printed: { ...story, claims, articles: articles ? story.articles : [] },
  });
}

const told = new WeakSet<Session>();

/** Call it with each story that a person is shown. It tells them once how to get translations, if they need to. */
export async function hintAtModels(session: Session, story: Story | WholeStory): Promise<void> {
  if (
    !session.settings.translator ||
    session.json ||
    told.has(session) ||
    !isUntranslated(story, session.reader)
  )
    return;
  told.add(session);
  if ((await import('../monitor/translation.ts')).translatorOf(session)) return;
  const languages = story.languages.filter((lang) => lang !== session.reader && /^[a-z]{2}$/.test(lang));
  if (languages.length === 0) return void told.delete(session);
  session.telemetry.log.info(
    'Quotes tagged with a language are untranslated, as this command downloads no model for that. ' +
      `\`${commandLine(`models fetch ${languages.join(' ')}`)}\` does.`,
  );
}
