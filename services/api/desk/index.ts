export { Desk, type DeskSettings } from './desk.ts';
export {
  DEFAULT_PUBLISHERS,
  muteDraftSchema,
  nameDraftSchema,
  type WatchDraft,
  watchDraftSchema,
} from './drafts.ts';
