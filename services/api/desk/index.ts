export { Desk, type DeskSettings } from './desk.ts';
export { DEFAULT_PUBLISHERS, muteDraftSchema, type WatchDraft, watchDraftSchema } from './drafts.ts';
