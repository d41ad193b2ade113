export { startApi } from './api.ts';
export { requireToken } from './http/origins.ts';
