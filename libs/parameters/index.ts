export { formatParameters, loadParameters, requireEncoder } from './file.ts';
export { type Parameters, VERSION } from './schema.ts';
export { type ParametersSettings, parametersSettings } from './settings.ts';
