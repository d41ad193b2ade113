import { type Encoder, isModelOnDisk } from '../../libs/models/encoder/index.ts';
import { type Check, openTranslator, type Translator } from '../../libs/models/translators/index.ts';
import { faultIn } from '../../libs/news/translations/index.ts';
import { InputError } from '../../libs/platform/errors/index.ts';
import type { Resources } from './resources.ts';

/** The encoder, or undefined to do without. Throws a `Failure` if translations are to wait for it. */
type EncoderForCheck = () => Promise<Encoder | undefined>;

export function checkWith(encoderFor: EncoderForCheck): Check {
  return (passage, translation, isAwaited) =>
    faultIn({ ...passage, translation }, async () => {
      const encoder = await encoderFor();
      return (
        encoder && {
          name: encoder.name,
          encode: (texts) => encoder.encode(texts, { background: !isAwaited }),
        }
      );
    }).catch((error) => {
      if (error instanceof InputError) return `the encoder refuses it: ${error.message}`;
      throw error;
    });
}

/** A command that needs no encoder for its own work does not download one for the check. */
export function encoderAtHand(resources: Resources): EncoderForCheck {
  let opening: Promise<Encoder> | undefined;
  return async () => {
    if (resources.encoder || !isModelOnDisk(resources.settings)) return resources.encoder;
    opening ??= resources.openEncoder();
    return opening;
  };
}

const translators = new WeakMap<Resources, Translator | undefined>();

/**
 * The command's one translator, if it has any. The first call opens it, and only its options count.
 * `isLive` is for a monitor that stays up: that alone downloads models, and has a stream to put first.
 */
export function translatorOf(
  resources: Resources,
  { encoder = encoderAtHand(resources), isLive = false } = {},
): Translator | undefined {
  if (!translators.has(resources)) {
    const { settings, telemetry } = resources;
    const opened = openTranslator(settings.translator, {
      check: checkWith(encoder),
      log: telemetry.log,
      mayDownload: isLive,
      yields: isLive,
    });
    translators.set(resources, opened && resources.own(opened));
  }
  return translators.get(resources);
}
