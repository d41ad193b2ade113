import { type Assignment, storyEvent, topics } from '../../libs/events/index.ts';
import { Reviser, type ReviserOptions } from '../../libs/revisions/index.ts';
import type { Table } from '../../libs/state/index.ts';
import { type EffectResult, type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import { Agenda } from './agenda.ts';
import { encodeSentences } from './encoding.ts';
import type { FeedsDown } from './feeds-down.ts';
import type { SummarizerMetrics } from './metrics.ts';
import { Remains } from './remains.ts';
import type { SummarizerSettings } from './settings.ts';

/** A story is taken up this much before its time, since ticks come only now and then. */
const TICK_ALLOWANCE = 500;
/** How soon a request for vectors is made again, while the model cannot be had. */
const ENCODER_RETRY = 30_000;
/** A drain publishes in steps of this many stories, so that no commit is huge. */
const STORIES_IN_A_STEP = 200;

export interface Surroundings {
  settings: SummarizerSettings;
  reviser: ReviserOptions;
  metrics: SummarizerMetrics;
  feedsDown?: FeedsDown;
}

export class SummarizerHandler implements Handler {
  readonly #task: Task;
  readonly #around: Surroundings;
  readonly #agenda: Agenda;
  readonly #remains: Remains;
  /** The stories that have asked for vectors: `soon`, unless the model could not be had. */
  readonly #encoding: Table<'soon' | 'stalled'>;

  constructor(task: Task, around: Surroundings) {
    this.#task = task;
    this.#around = around;
    this.#agenda = new Agenda(task.state);
    this.#remains = new Remains(task, around.settings.storyRetention);
    this.#encoding = task.state.table('encoding');
  }

  async handle(inputs: readonly Input[]): Promise<void> {
    const changed = new Map<string, Reviser>();
    const open = (storyId: string) => {
      if (!changed.has(storyId)) changed.set(storyId, this.#open(storyId));
      return changed.get(storyId) as Reviser;
    };
    for (const input of inputs) {
      if (isFrom(topics.assignments, input)) this.#apply(open(input.value.storyId), input.value);
      else if (isFrom(encodeSentences, input)) this.#takeVectors(input.key, open(input.key), input.value);
    }
    for (const [storyId, story] of changed) await this.#settle(storyId, story);
  }

  async tick({ draining }: { draining: boolean }): Promise<void> {
    const due = this.#agenda.dueAt(this.#task.now(), this.#around.settings.debounce);
    // In a drain, a story whose vectors are on their way waits for them, and is spared a revision.
    const ready = draining ? this.#agenda.all().filter((id) => this.#encoding.get(id) !== 'soon') : [];
    for (const storyId of [...new Set([...due, ...ready])].slice(0, STORIES_IN_A_STEP)) {
      const story = this.#open(storyId);
      await this.#publish(storyId, story, { final: false });
      story.save();
    }
    this.#remains.removeExpired();
  }

  holding(): boolean {
    return !this.#agenda.isEmpty || this.#remains.mayBeDue;
  }

  #open(storyId: string): Reviser {
    return new Reviser(this.#task.state, storyId, this.#around.reviser);
  }

  #apply(story: Reviser, assignment: Assignment): void {
    this.#remains.advanceTo(Date.parse(assignment.at));
    switch (assignment.kind) {
      case 'article':
        story.put({ ...assignment, degraded: !assignment.vectors });
        if (this.#around.feedsDown) story.noteFeedsDown(this.#around.feedsDown);
        return;
      case 'removed':
        story.remove(assignment.articleId);
        return;
      case 'absorbed':
        story.absorb(assignment.from);
        return;
      case 'merged':
        story.mergeInto(assignment.into);
        return;
      case 'closed':
        story.close();
    }
  }

  #takeVectors(
    storyId: string,
    story: Reviser,
    { request: texts, outcome }: EffectResult<string[], Float32Array[] | undefined>,
  ): void {
    if (!outcome.ok) throw outcome.error;
    if (outcome.result) {
      story.supplyVectors(texts, outcome.result);
      this.#encoding.delete(storyId);
      this.#task.afterCommit(() => this.#around.metrics.sentencesEncoded.inc(texts.length));
    } else {
      this.#encoding.set(storyId, 'stalled');
      this.#task.request(encodeSentences, storyId, texts, { notBefore: this.#task.now() + ENCODER_RETRY });
    }
  }

  /** A story's first and last revisions go out at once, and the others wait for company. */
  async #settle(storyId: string, story: Reviser): Promise<void> {
    const isEncoding = this.#askForVectors(storyId, story);
    const isNew = !story.isPublished;
    if (isNew) await this.#publish(storyId, story, { final: false });
    if (story.status === 'merged' || (story.status === 'closed' && !isEncoding)) {
      await this.#publish(storyId, story, { final: true });
      this.#forget(storyId, story);
      return;
    }
    story.save();
    const wait = Math.max(0, this.#around.settings.debounce - TICK_ALLOWANCE);
    if (!isNew) this.#agenda.add(storyId, this.#task.now() + wait);
  }

  /** Tells whether vectors are on their way. */
  #askForVectors(storyId: string, story: Reviser): boolean {
    const asked = this.#encoding.get(storyId);
    if (asked) return asked === 'soon';
    const texts = story.textsToEncode();
    if (texts.length === 0) return false;
    this.#task.request(encodeSentences, storyId, texts);
    this.#encoding.set(storyId, 'soon');
    return true;
  }

  async #publish(storyId: string, story: Reviser, { final }: { final: boolean }): Promise<void> {
    const task = this.#task;
    for (const revision of await story.revise({ final })) {
      for (const [key, part] of revision.parts) task.emit(topics.storyParts, key, part);
      task.emit(topics.summaries, storyId, storyEvent(revision.story, task.now()));
      task.afterCommit(() => this.#around.metrics.countRevision(revision, task.now()));
    }
    this.#agenda.delete(storyId);
  }

  #forget(storyId: string, story: Reviser): void {
    if (this.#encoding.has(storyId)) {
      this.#task.cancel(encodeSentences, storyId);
      this.#encoding.delete(storyId);
    }
    this.#remains.add(storyId, story.drop());
  }
}
