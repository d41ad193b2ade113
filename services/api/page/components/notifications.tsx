import { canNotify, type Kind, notified, setNotifying } from '../state/notifying.ts';
import { Button } from './controls.tsx';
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
