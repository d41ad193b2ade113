export type { Flags } from './layers.ts';
export { loadSettings } from './load.ts';
export { DEFAULT_DATA, publicUrlOf, type Settings, settingsSchema } from './schema.ts';
