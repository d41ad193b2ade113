export { sampleAlert } from './alert.ts';
export { sendBriefing } from './destinations/briefing.ts';
export { sendAlert } from './destinations/send.ts';
export { createAlerterStage, rulesNeedEncoder } from './stage.ts';
