import { topics } from '../../libs/events/index.ts';
import { HttpClient } from '../../libs/platform/http/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import { IngestHandler } from './handler.ts';
import { migrate, STATE_VERSION } from './migrate.ts';
import { createPageReader } from './page.ts';
import { createParsers } from './parsers.ts';
import { createPoller } from './poll.ts';
import { Reporter } from './reporter.ts';
import type { IngestSettings } from './settings.ts';
import { Sites } from './sites.ts';

export interface IngestOptions {
  settings: IngestSettings;
  telemetry: Telemetry;
  /** Polls each feed now and never again, so that a drain ends. A later start without it goes on. */
  once?: boolean;
  /** Polls the feeds at these addresses alone. The others rest until a start without it. */
  only?: ReadonlySet<string>;
}

/** Feeds in; articles and each feed's health out. */
export function createIngestStage({ settings, telemetry, once = false, only }: IngestOptions): Stage {
  const http = new HttpClient({ limits: settings.limits, contact: settings.polling.contact });
  const parsers = createParsers();
  const sites = new Sites(http);
  const reporter = new Reporter(telemetry);
  return {
    name: 'ingest',
    inputs: [topics.feeds, topics.resent],
    outputs: [topics.articles, topics.feedStatus],
    tasks: 'per-partition',
    version: STATE_VERSION,
    migrate,
    performers: [
      createPoller(http, parsers, sites, settings, (request) => reporter.pollStarted(request)),
      createPageReader(http, parsers, sites, settings),
    ],
    problems: () => reporter.problems(),
    open: (task) => new IngestHandler(task, { settings, reporter, once, only }),
  };
}
