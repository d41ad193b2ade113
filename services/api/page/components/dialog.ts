import { type Child, h, redraw } from '../dom.ts';

const TOAST_TIME = 6000;

export function openDialog(heading: string, ...content: Child[]): HTMLDialogElement {
  const close = h('button.plain', { type: 'button', onclick: () => dialog.close() }, 'Close');
  const dialog: HTMLDialogElement = h(
    'dialog',
    { 'aria-label': heading, onclose: () => dialog.remove() },
    h('header', h('h2', heading), close),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export interface Question {
  heading: string;
  content: Child;
  /** The label of the button that says yes. */
  verb: string;
  /** Resolves to what the reader is told. If it rejects, the dialog stays and shows why. */
  act(fields: FormData): Promise<string>;
}

export function ask({ heading, content, verb, act }: Question): void {
  const problem = h('p.problem', { role: 'alert' });
  const button = h('button.button.primary', verb);
  const form = h('form', content, problem, button);
  const dialog = openDialog(heading, form);
  form.querySelector('input')?.focus();
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      toast(await act(new FormData(form)));
      dialog.close();
    } catch (error) {
      redraw(problem, (error as Error).message);
      button.disabled = false;
    }
  });
}

export function toast(text: string): void {
  document.querySelector('.toast')?.remove();
  const element = h('p.toast', { role: 'status' }, text);
  document.body.append(element);
  setTimeout(() => element.remove(), TOAST_TIME);
}
