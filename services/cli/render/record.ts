import type { Topic } from '../../../libs/events/index.ts';
import type { StoredRecord } from '../../../libs/stream/index.ts';
import { jsonForTerminal } from '../../../libs/telemetry/index.ts';

export function renderRecord(_topic: Topic, { value }: StoredRecord<unknown>): string {
  return jsonForTerminal(value);
}
