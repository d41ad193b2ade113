import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { lookAtMonitor, overview } from '../state/monitor.ts';
import { Button, Field } from './controls.tsx';
import { openDialog, Question } from './dialog.tsx';

/** The monitor is asked, as another tab may have signed in. If it is away, the change itself says so. */
const mayChange = async () => !(await lookAtMonitor()) || overview.value?.mayChange;

async function signIn(token: string): Promise<void> {
  const response = await fetch('/sign-in', { method: 'POST', body: new URLSearchParams({ token }) }).catch(
    () => undefined,
  );
  if (response?.status === 401) throw new Error('That token is of another monitor, or has been replaced.');
  if (!response?.ok) throw new Error('The monitor does not answer.');
  if (!(await mayChange())) throw new Error('That token only reads.');
}

/** `next` is the dialog to go on to. */
export function SignIn({ next }: { next?: ComponentChildren }) {
  async function act(fields: FormData): Promise<string> {
    await signIn(String(fields.get('token')));
    if (next) openDialog(next);
    return 'You are signed in.';
  }
  return (
    <Question heading="Sign in to make changes" verb="Sign in" act={act}>
      <p>
        The monitor prints a link in its terminal when it starts, and <code>crosswire link</code>, run with
        the same settings, prints it again. Open that link in this browser, or paste it here.
      </p>
      <Field label="The link, or the token">
        <input name="token" type="password" autocomplete="current-password" required />
      </Field>
    </Question>
  );
}

/** Opens a dialog that makes a change. A reader who may not make it signs in first. */
export function ChangeButton({
  asks,
  ...attributes
}: ButtonHTMLAttributes<HTMLButtonElement> & { asks: ComponentChildren }) {
  async function ask(): Promise<void> {
    const may = overview.value?.mayChange || (await mayChange());
    // A second click came while the monitor was being asked.
    if (!document.querySelector('dialog[open]')) openDialog(may ? asks : <SignIn next={asks} />);
  }
  return <Button {...attributes} onClick={ask} />;
}
