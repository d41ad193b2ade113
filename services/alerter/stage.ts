import { topics } from '../../libs/events/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import type { Translator } from '../../libs/models/translators/index.ts';
import type { Parameters } from '../../libs/news/parameters/index.ts';
import { spaceOf } from '../../libs/news/stories/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import { type CourierSettings, createCourier } from './destinations/courier.ts';
import { AlerterHandler } from './handler.ts';
import { migrate, STATE_VERSION } from './migrate.ts';
import { Reporter } from './reporter.ts';
import { NearStories } from './rules/near-stories.ts';
import type { AlerterSettings } from './settings.ts';

export interface AlerterOptions {
  settings: CourierSettings;
  parameters: Parameters;
  telemetry: Telemetry;
  encoder: EncoderSource;
  translator?: Translator | undefined;
  /** Contacts no destination. What is in the outbox waits for a later start. */
  offline?: boolean;
}

/** Story revisions in; alerts out, to the `alerts` topic and to destinations. */
export function createAlerterStage(options: AlerterOptions): Stage {
  const { settings, parameters, telemetry, encoder, offline } = options;
  const reporter = new Reporter(settings, telemetry);
  const near = new NearStories(spaceOf(parameters.encoder, parameters.stories.projection));
  return {
    name: 'alerter',
    inputs: [topics.desk, topics.storyParts, topics.feedStatus, topics.briefings, topics.resent],
    outputs: [topics.alerts],
    tasks: 'single',
    version: STATE_VERSION,
    migrate,
    performers: offline ? [] : [createCourier(settings, options.translator)],
    problems: () => reporter.problems(),
    open: (task) => new AlerterHandler(task, { settings, encoder, near, reporter }),
  };
}

/** Whether any rule matches by meaning. */
export function rulesNeedEncoder({ alerts }: AlerterSettings): boolean {
  return alerts.some(({ on, about }) => on === 'blind-spot' || about !== undefined);
}
