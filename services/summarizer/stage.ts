import { fingerprint, topics } from '../../libs/events/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import type { Translator } from '../../libs/models/translators/index.ts';
import { Comparer } from '../../libs/news/claims/index.ts';
import { type Parameters, subjectsOf } from '../../libs/news/parameters/index.ts';
import type { ReviserOptions } from '../../libs/news/revisions/index.ts';
import { Names, SubjectReader } from '../../libs/news/subjects/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import { sentenceEncoder } from './effects.ts';
import type { FeedsDown } from './feeds-down.ts';
import { SummarizerHandler } from './handler.ts';
import { createMetrics } from './metrics.ts';
import type { NameSource } from './names.ts';
import { migrateRetention } from './retention.ts';
import type { SummarizerSettings } from './settings.ts';
import { quoteTranslator } from './translating.ts';

export interface SummarizerOptions {
  settings: SummarizerSettings & { languages: readonly string[] };
  parameters: Parameters;
  method: Pick<ReviserOptions, 'method' | 'alwaysEncode'>;
  telemetry: Telemetry;
  encoder: EncoderSource;
  feedsDown?: FeedsDown;
  /** Without it, names are as the package has them. */
  names?: NameSource | undefined;
  translator?: Translator | undefined;
  /** Whether a closed story's last event waits for its translations, however many other stories wait for theirs. */
  endsTranslated?: boolean;
}

/** Turns each story's assignments into its revisions. */
export function createSummarizerStage({
  settings,
  parameters,
  method,
  telemetry,
  encoder,
  feedsDown,
  names,
  translator,
  endsTranslated = true,
}: SummarizerOptions): Stage {
  const metrics = createMetrics(telemetry.metrics);
  const { languages: readers, words } = settings;
  const { encoder: fittedFor, claims } = parameters;
  const stamp = {
    encoder: fittedFor,
    parameters: fingerprint(JSON.stringify([claims.byMeaning, parameters.summaries])).slice(0, 12),
  };
  const uncorrected = new Names();
  const reviser = {
    subjects: {
      reader: new SubjectReader(subjectsOf(parameters)),
      names: () => names?.current() ?? uncorrected,
    },
    readers,
    words,
    parameters: parameters.summaries,
    comparer: new Comparer({
      parameters: claims,
      readers,
      words: settings.comparisonWords,
    }),
    translating: translator !== undefined,
    ...method,
  };
  return {
    name: 'summarizer',
    inputs: [topics.assignments, topics.resent],
    outputs: [topics.storyParts, topics.summaries],
    tasks: 'per-partition',
    version: 2,
    migrate: migrateRetention,
    performers: [sentenceEncoder(encoder), ...(translator ? [quoteTranslator(translator)] : [])],
    async open(task) {
      await names?.catchUp();
      return new SummarizerHandler(task, { settings, reviser, metrics, stamp, feedsDown, endsTranslated });
    },
  };
}
