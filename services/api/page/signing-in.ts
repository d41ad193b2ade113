import { get } from './client.ts';
import { field } from './components/controls.ts';
import { ask, type Question } from './components/dialog.ts';
import { h } from './dom.ts';
import type { Overview } from './shapes.ts';

/** Comes on the window when the reader has signed in without loading the page again. */
export const SIGNED_IN = 'signed-in';

/** If the monitor is away, the change itself says so. */
const mayChange = () =>
  get<Overview>('overview').then(
    (overview) => overview.mayChange,
    () => true,
  );

async function signIn(token: string): Promise<void> {
  const response = await fetch('/sign-in', { method: 'POST', body: new URLSearchParams({ token }) }).catch(
    () => undefined,
  );
  if (response?.status === 401) throw new Error('That token is of another monitor, or has been replaced.');
  if (!response?.ok) throw new Error('The monitor does not answer.');
  window.dispatchEvent(new Event(SIGNED_IN));
  if (!(await mayChange())) throw new Error('That token only reads.');
}

export function askToSignIn(goOn?: () => void): void {
  ask({
    heading: 'Sign in to make changes',
    verb: 'Sign in',
    content: [
      h(
        'p',
        'The monitor prints a link in its terminal when it starts, and ',
        h('code', 'crosswire link'),
        ', run with the same settings, prints it again. Open that link in this browser, or paste it here.',
      ),
      field(
        'The link, or the token',
        h('input', { name: 'token', type: 'password', autocomplete: 'current-password', required: true }),
      ),
    ],
    async act(fields) {
      await signIn(String(fields.get('token')));
      goOn?.();
      return 'You are signed in.';
    },
  });
}

/** A reader who may not make the change signs in first. The monitor is asked, as another tab may have done so. */
export async function askToChange(question: Question): Promise<void> {
  const may = await mayChange();
  // A second click came while the monitor was being asked.
  if (document.querySelector('dialog')) return;
  if (may) ask(question);
  else askToSignIn(() => ask(question));
}
