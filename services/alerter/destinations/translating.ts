import type { Quote } from '../../../libs/events/index.ts';
import { attemptAll, REST_AFTER_FAILURE, type Translator } from '../../../libs/models/translators/index.ts';

/** Enough to load a model. After a longer wait, alerts wait for no translation for a while. */
const TRANSLATION_TIME = 5000;
const REMEMBERED_WAITS = 500;

/**
 * A rule may fire on a revision whose title is too new to have its translation. A destination takes one post at a
 * time, so the waits of those before an alert count as its own. With no time left it gets what has been translated.
 */
export function translatingFor(to: string, translator: Translator | undefined) {
  let restsUntil = 0;
  const waits = new Map<string, { start: number; end: number }[]>();

  function timeLeft(destination: string, firedAt: number): number {
    if (performance.now() < restsUntil) return 0;
    let left = TRANSLATION_TIME;
    for (const { start, end } of waits.get(destination) ?? [])
      left -= Math.max(0, end - Math.max(start, firedAt));
    return Math.max(0, left);
  }

  return async <T extends { quote: Pick<Quote, 'text' | 'lang' | 'translations'> }>(
    alerts: T[],
    destination: string,
    firedAt: number,
    signal: AbortSignal,
  ): Promise<T[]> => {
    const lacking = alerts.filter(({ quote }) => quote.lang !== to && !quote.translations);
    if (!translator || lacking.length === 0) return alerts;
    const passages = lacking.map(({ quote }) => ({
      text: quote.text,
      from: quote.lang,
      to,
      urgency: 'awaited' as const,
    }));
    const [start, time] = [Date.now(), timeLeft(destination, firedAt)];
    const late = AbortSignal.timeout(time);
    const { translations } = await attemptAll(translator, passages, AbortSignal.any([signal, late]));
    const wait = { start, end: Date.now() };
    waits.set(destination, [...(waits.get(destination) ?? []), wait].slice(-REMEMBERED_WAITS));
    if (late.aborted && time === TRANSLATION_TIME) restsUntil = performance.now() + REST_AFTER_FAILURE;
    return alerts.map((alert) => {
      const translation = translations[lacking.indexOf(alert)];
      return translation
        ? { ...alert, quote: { ...alert.quote, translations: { [to]: translation } } }
        : alert;
    });
  };
}
