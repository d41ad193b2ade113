import { forDisplay } from '../../../libs/platform/display/index.ts';
import { RequestFailure } from './client.ts';
import { type Child, h, redraw } from './dom.ts';
import type { Overview } from './shapes.ts';

export interface Context {
  overview: Overview;
  /** The language in which titles and summaries are shown. */
  reader: string;
}

/** What is shown at one address. */
export interface View {
  element: HTMLElement;
  /** Looks at the API again. `storyIds` are those that had events, where that is known. */
  refresh(storyIds?: ReadonlySet<string>): void;
  /** It comes on the screen, or the query of its address has changed. */
  enter(): void;
}

export function setTitle(title?: string): void {
  document.title = title ? `${forDisplay(title)} · crosswire` : 'crosswire';
}

export function notice(heading: string, ...explanation: Child[]): HTMLElement {
  return h('div.notice', h('h2', heading), h('p', explanation));
}

/** A part of a view that shows an answer of the API, and says so while it has none. */
export class Region<Answer> {
  readonly element = h('div.region', h('p.loading', { role: 'status' }, 'Loading…'));
  readonly #fetch: () => Promise<Answer>;
  readonly #draw: (answer: Answer) => Child;
  #shown: string | undefined;
  #latest = 0;
  #isWanted = false;
  #refreshing: Promise<void> | undefined;

  constructor(fetch: () => Promise<Answer>, draw: (answer: Answer) => Child) {
    this.#fetch = fetch;
    this.#draw = draw;
  }

  /** For a new question: what is shown no longer answers it, and gives way to an error. */
  async load(): Promise<void> {
    this.#shown = undefined;
    this.element.ariaBusy = 'true';
    await this.#look();
  }

  /** For the same question: what is shown stays if the monitor is away. One look is under way at a time. */
  refresh(): void {
    this.#isWanted = this.#refreshing !== undefined;
    this.#refreshing ??= this.#look().finally(() => {
      this.#refreshing = undefined;
      if (this.#isWanted) this.refresh();
    });
  }

  async #look(): Promise<void> {
    const turn = ++this.#latest;
    try {
      const answer = await this.#fetch();
      if (turn === this.#latest) this.#show(answer);
    } catch (error) {
      if (!(error instanceof RequestFailure)) throw error;
      if (turn === this.#latest && (this.#shown === undefined || error.status === 404)) this.#fail(error);
    } finally {
      if (turn === this.#latest) this.element.ariaBusy = 'false';
    }
  }

  #show(answer: Answer): void {
    const text = JSON.stringify(answer);
    const selection = getSelection();
    const isBeingCopied = selection?.type === 'Range' && this.element.contains(selection.anchorNode);
    if (text === this.#shown || (isBeingCopied && this.#shown !== undefined)) return;
    this.#shown = text;
    redraw(this.element, this.#draw(answer));
  }

  #fail({ message, status }: RequestFailure): void {
    this.#shown = undefined;
    const wayOn =
      status === 404 || status === 400
        ? h('a', { href: '/' }, 'See all stories')
        : h('button.plain', { onclick: () => this.load(), 'data-key': 'retry' }, 'Try again');
    redraw(
      this.element,
      notice(status === 404 ? 'Not found' : 'This could not be loaded', message, ' ', wayOn),
    );
  }
}

/** A view of one region. Events of stories change nothing in it, unless it `followsStories`. */
export function regionView<Answer>(
  title: string,
  element: HTMLElement,
  region: Region<Answer>,
  { followsStories = false } = {},
): View {
  return {
    element,
    enter() {
      setTitle(title);
      void region.load();
    },
    refresh(storyIds) {
      if (followsStories || !storyIds) region.refresh();
    },
  };
}
