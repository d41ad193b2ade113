import { Session } from '../../dist/services/cli/session.js';
import { loadSettings } from '../../dist/services/monitor/config/load.js';

/** What a command would have, with these settings changed. */
export function openSession(changes = {}) {
  const settings = { ...loadSettings({ variables: process.env, flags: {} }), ...changes };
  return new Session({ settings, json: false, signal: new AbortController().signal, isService: false });
}
