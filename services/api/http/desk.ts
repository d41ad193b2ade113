import type { Secret } from '../../../libs/settings/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import type { ReadModel } from '../model/index.ts';

export interface ApiSettings {
  languages: readonly string[];
  publicUrl: string;
  retention: number;
  token?: Secret;
}

/** What the routes work with. */
export interface Desk {
  model: ReadModel;
  runtime: Runtime;
  settings: ApiSettings;
}
