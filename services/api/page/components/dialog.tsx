import { signal } from '@preact/signals';
import { type ComponentChildren, Fragment } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { noteEdit } from '../state/answers.ts';
import { Button } from './controls.tsx';

const TOAST_TIME = 8000;

const shown = signal<{ content: ComponentChildren; turn: number }>();
const told = signal<ComponentChildren>();
let turns = 0;
let toastTimer: number | undefined;

/** Shows a `Dialog`, in place of any other. */
export function openDialog(content: ComponentChildren): void {
  document.querySelector('dialog')?.close();
  shown.value = { content, turn: ++turns };
}

export function toast(content: ComponentChildren): void {
  told.value = content;
  window.clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => {
    told.value = undefined;
  }, TOAST_TIME);
}

/** Where dialogs and toasts appear. */
export function Overlays() {
  return (
    <>
      {shown.value && <Fragment key={shown.value.turn}>{shown.value.content}</Fragment>}
      <div role="status">{told.value && <p class="toast">{told.value}</p>}</div>
    </>
  );
}

export function Dialog({ heading, children }: { heading: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  const [turn] = useState(turns);
  useLayoutEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>('input, textarea, select')?.focus();
  }, []);
  const onClose = () => {
    if (turn === turns) shown.value = undefined;
  };
  return (
    <dialog ref={element} aria-label={heading} onClose={onClose}>
      <header>
        <h2>{heading}</h2>
        <Button class="plain" onClick={() => element.current?.close()}>
          Close
        </Button>
      </header>
      {children}
    </dialog>
  );
}

interface QuestionProps {
  heading: string;
  /** The label of the button that says yes. */
  verb: string;
  /** Resolves to what the reader is told, or to nothing if there is more to ask. If it rejects, the dialog shows why. */
  act(fields: FormData): Promise<ComponentChildren>;
  children: ComponentChildren;
}

/** A dialog that makes a change. */
export function Question({ heading, verb, act, children }: QuestionProps) {
  const [problem, setProblem] = useState('');
  const [isBusy, setBusy] = useState(false);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const form = event.currentTarget as HTMLFormElement;
    setProblem('');
    setBusy(true);
    try {
      const outcome = await act(new FormData(form));
      if (!outcome) return;
      form.closest('dialog')?.close();
      toast(outcome);
      noteEdit();
    } catch (error) {
      setProblem((error as Error).message);
    } finally {
      setBusy(false);
    }
  }

  return (
    <Dialog heading={heading}>
      <form onSubmit={submit} onInput={() => setProblem('')}>
        {children}
        <p class="problem" role="alert">
          {problem || undefined}
        </p>
        {/* A disabled button would lose the focus. */}
        <button type="submit" class="button primary" aria-disabled={isBusy}>
          {verb}
        </button>
      </form>
    </Dialog>
  );
}
