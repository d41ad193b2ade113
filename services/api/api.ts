import type { Hono } from 'hono';
import type { EncoderSource } from '../../libs/encoder/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';
import type { Telemetry } from '../../libs/telemetry/index.ts';
import { createApp } from './http/app.ts';
import type { ApiSettings } from './http/desk.ts';
import { ReadModel } from './model/index.ts';
import { addNewsroomMetrics } from './newsroom-metrics.ts';

export interface ApiOptions {
  runtime: Runtime;
  /** Where the read model is kept. */
  folder: string;
  settings: ApiSettings;
  telemetry: Telemetry;
  encoder: EncoderSource;
}

export interface Api {
  /** The routes of the API and of the page. */
  fetch: Hono['fetch'];
  /** Whether the read model has all that the stream held a moment ago. It answers meanwhile with what it has. */
  isCaughtUp(): boolean;
  close(): void;
}

/** Starts to follow the stream. It is no stage: it writes nothing but what an analyst asks for. */
export function startApi({ runtime, folder, settings, telemetry, encoder }: ApiOptions): Api {
  const { languages: readers, retention } = settings;
  const model = new ReadModel({ runtime, folder, readers, retention, encoder, log: telemetry.log });
  const desk = { model, runtime, settings };
  addNewsroomMetrics(telemetry.metrics, desk);
  return {
    fetch: createApp(desk, telemetry).fetch,
    isCaughtUp: () => model.caughtUp,
    close: () => model.close(),
  };
}
