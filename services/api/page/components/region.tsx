import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { forDisplay } from '../../../../libs/platform/display/index.ts';
import type { Asked } from '../state/answers.ts';

export function useTitle(title?: string): void {
  useLayoutEffect(() => {
    document.title = title ? `${forDisplay(title)} · crosswire` : 'crosswire';
  }, [title]);
}

export function Notice({ heading, children }: { heading: string; children?: ComponentChildren }) {
  return (
    <div class="notice">
      <h2>{heading}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Loading() {
  return (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

interface Props<Answer> {
  asked: Asked<Answer>;
  /** It is a small part of a view, and a failure takes one line. */
  isMinor?: boolean;
  children(answer: Answer): ComponentChildren;
}

function Failed({ asked: { failure, lookAgain }, isMinor }: Omit<Props<unknown>, 'children'>) {
  const heading = { 400: 'This cannot be shown', 404: 'Not found' }[failure?.status ?? 0];
  const retry = (
    <button type="button" class="plain" onClick={lookAgain}>
      Try again
    </button>
  );
  if (isMinor)
    return (
      <p class="none problem">
        {failure?.message} {!heading && retry}
      </p>
    );
  return (
    <Notice heading={heading ?? 'This could not be loaded'}>
      {failure?.message} {heading ? <a href="/">See all stories</a> : retry}
    </Notice>
  );
}

/** A part of a view that shows an answer of the API, and says so while it has none. */
export function Region<Answer>({ asked, isMinor, children }: Props<Answer>) {
  const { answer, failure, isBusy } = asked;
  const instead = failure ? <Failed asked={asked} isMinor={isMinor} /> : <Loading />;
  return (
    <div class="region" aria-busy={isBusy}>
      {answer === undefined ? instead : children(answer)}
    </div>
  );
}
