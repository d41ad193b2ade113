export { sampleAlert } from './alert.ts';
export { sendAlert } from './destinations/send.ts';
export { createAlerterStage, rulesNeedEncoder } from './stage.ts';
