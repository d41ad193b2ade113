export { ECHO_WINDOW, orders, report } from './reports.ts';
export { supervise } from './supervise.ts';
export { startWatch } from './watch.ts';
