import { setTimeout } from 'node:timers/promises';
import { type Encoder, type EncoderSource, isModelOnDisk } from '../../../libs/encoder/index.ts';
import { Failure, messageOf } from '../../../libs/errors/index.ts';
import type { Session } from '../session.ts';

/** The disk is looked at often, as that is free. The network is tried less and less often. */
const LOOK_EVERY = 2000;
const FIRST_RETRY = 30_000;
const LONGEST_RETRY = 600_000;

/** Opens the encoder. Where it cannot be had, says so, gives none for now, and keeps trying. */
export async function openPatiently(session: Session): Promise<EncoderSource> {
  const { log } = session.telemetry;
  let encoder: Encoder | undefined;
  const attempt = async () => {
    try {
      encoder = await session.openEncoder();
      return undefined;
    } catch (error) {
      if (!(error instanceof Failure) || session.ending.aborted) throw error;
      return error;
    }
  };

  async function keepTrying(): Promise<void> {
    for (let delay = FIRST_RETRY; !encoder; delay = Math.min(delay * 2, LONGEST_RETRY)) {
      await untilArrival(session, delay);
      const failure = await attempt();
      if (failure) log.warn(`still without the model: ${failure.message}`);
    }
    log.info('the model is here: open stories are being encoded, and matching goes by meaning again');
  }

  const failure = await attempt();
  if (failure) {
    log.warn(`RUNNING WITHOUT THE MODEL: ${failure.message}`);
    log.warn(
      'Articles are matched by words alone, so few stories will span languages, and events are marked ' +
        '"degraded". Nothing is lost: once the model is there, the open stories are encoded.',
    );
    keepTrying().catch((error) => {
      if (!session.ending.aborted) log.error(`no longer waiting for the model: ${messageOf(error)}`);
    });
  }
  return () => encoder;
}

/** Ends after the delay, or sooner if the model's files appear. */
async function untilArrival({ settings, ending }: Session, delay: number): Promise<void> {
  const wasThere = isModelOnDisk(settings);
  for (let waited = 0; waited < delay && (wasThere || !isModelOnDisk(settings)); waited += LOOK_EVERY) {
    await setTimeout(LOOK_EVERY, undefined, { signal: ending });
  }
}
