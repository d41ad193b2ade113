export {
  changelogOf,
  groupIdOf,
  hasOneTask,
  type PlanSettings,
  planTopics,
  type TopicPlan,
  transactionalIdOf,
} from './plan.ts';
export { checkPartitions, type Provided, provision, START_AFRESH } from './provision.ts';
export { raiseRetention } from './retention.ts';
