export { formatParameters, loadParameters, requireEncoder } from './file.ts';
export type { Parameters } from './schema.ts';
export { type ParametersSettings, parametersSettings } from './settings.ts';
