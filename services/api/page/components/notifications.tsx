import {
  briefingTime,
  canNotify,
  type Kind,
  notified,
  setBriefingTime,
  setNotifying,
} from '../state/notifying.ts';
import { Button, Field } from './controls.tsx';
import { toast } from './dialog.tsx';

/** Turns this browser's notifications of a kind on and off. */
export function Notifications({ kind }: { kind: Kind }) {
  if (!canNotify) return <small>A browser gives notifications only on this machine, or over HTTPS.</small>;
  const isOn = notified.value.has(kind) && Notification.permission === 'granted';
  return (
    <Button onClick={() => setNotifying(kind, !isOn).catch((error: Error) => toast(error.message))}>
      {isOn ? 'Stop notifying me' : `Notify me of new ${kind}`}
    </Button>
  );
}

/** When this browser tells of a briefing, where the monitor has no schedule. */
export function BriefingTime() {
  if (!canNotify) return null;
  return (
    <Field label="Each day at">
      <input
        type="time"
        defaultValue={briefingTime()}
        onChange={({ currentTarget: { value } }) => value && setBriefingTime(value)}
      />
    </Field>
  );
}
