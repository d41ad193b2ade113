import { Failure, messageOf } from '../../libs/errors/index.ts';
import { type Assignment, storyEvent, topics } from '../../libs/events/index.ts';
import { Reviser, type ReviserOptions } from '../../libs/revisions/index.ts';
import { type EffectResult, type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import type { Log } from '../../libs/telemetry/index.ts';
import { type Attempt, type Passage, REST_AFTER_FAILURE } from '../../libs/translate/index.ts';
import { Agenda } from './agenda.ts';
import { encodeSentences } from './encoding.ts';
import { Errands } from './errands.ts';
import type { FeedsDown } from './feeds-down.ts';
import type { SummarizerMetrics } from './metrics.ts';
import { Pace } from './pace.ts';
import { Remains } from './remains.ts';
import type { SummarizerSettings } from './settings.ts';
import { translateQuotes } from './translating.ts';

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
  log: Log;
  feedsDown?: FeedsDown;
}

export class SummarizerHandler implements Handler {
  readonly #task: Task;
  readonly #around: Surroundings;
  readonly #agenda: Agenda;
  readonly #pace: Pace;
  readonly #remains: Remains;
  readonly #encoding: Errands<string>;
  readonly #translating: Errands<Passage>;

  constructor(task: Task, around: Surroundings) {
    this.#task = task;
    this.#around = around;
    this.#agenda = new Agenda(task.state);
    this.#pace = new Pace(around.settings.debounce, task.now());
    this.#remains = new Remains(task, around.settings.storyRetention);
    this.#encoding = new Errands(task, encodeSentences, ENCODER_RETRY);
    this.#translating = new Errands(task, translateQuotes, REST_AFTER_FAILURE);
  }

  async handle(inputs: readonly Input[]): Promise<void> {
    this.#pace.noteBatch(inputs.length, this.#task.now());
    const changed = new Map<string, Reviser>();
    const open = (storyId: string) => {
      if (!changed.has(storyId)) changed.set(storyId, this.#open(storyId));
      return changed.get(storyId) as Reviser;
    };
    for (const input of inputs) {
      if (isFrom(topics.assignments, input)) this.#apply(open(input.value.storyId), input.value);
      else if (isFrom(encodeSentences, input)) this.#takeVectors(open(input.key), input.value);
      else if (isFrom(translateQuotes, input)) this.#takeTranslations(open(input.key), input.value);
    }
    for (const story of changed.values()) await this.#advance(story, { isDue: !story.isPublished });
  }

  async tick({ draining }: { draining: boolean }): Promise<void> {
    const due = this.#agenda.dueAt(this.#task.now(), this.#around.settings.debounce);
    // In a drain, a story whose vectors are on their way waits for them, and is spared a revision.
    const ready = draining ? this.#agenda.all().filter((id) => !this.#encoding.isUnderWay(id)) : [];
    for (const storyId of [...new Set([...due, ...ready])].slice(0, STORIES_IN_A_STEP)) {
      await this.#advance(this.#open(storyId), { isDue: true }).catch((error) =>
        this.#passOver(storyId, error),
      );
    }
    this.#remains.removeExpired();
  }

  holding(): boolean {
    return !this.#agenda.isEmpty || this.#remains.mayBeDue;
  }

  /** A tick has no record to send to `dead-letters`, and a bug that one story brings out must not stop the rest. */
  #passOver(storyId: string, error: unknown): void {
    if (error instanceof Failure) throw error;
    this.#agenda.delete(storyId);
    const message = `story ${storyId} was not revised, and waits for its next change: ${messageOf(error)}`;
    this.#task.afterCommit(() => this.#around.log.error({ err: error }, message));
  }

  #open(storyId: string): Reviser {
    return new Reviser(this.#task.state, storyId, this.#around.reviser);
  }

  #apply(story: Reviser, assignment: Assignment): void {
    if (assignment.at) this.#remains.advanceTo(Date.parse(assignment.at));
    if (assignment.kind === 'article') {
      story.put({ ...assignment, degraded: !assignment.vectors });
      if (this.#around.feedsDown) story.noteFeedsDown(this.#around.feedsDown);
    } else if (assignment.kind === 'removed') story.remove(assignment.articleId);
    else if (assignment.kind === 'absorbed') story.absorb(assignment.from);
    else if (assignment.kind === 'merged') story.mergeInto(assignment.into);
    else story.close();
  }

  #takeVectors(
    story: Reviser,
    { request: texts, outcome }: EffectResult<string[], Float32Array[] | undefined>,
  ): void {
    if (!outcome.ok) throw outcome.error;
    if (outcome.result) {
      story.supplyVectors(texts, outcome.result);
      this.#encoding.answered(story.id);
      this.#task.afterCommit(() => this.#around.metrics.sentencesEncoded.inc(texts.length));
    } else this.#encoding.failed(story.id, texts);
  }

  #takeTranslations(story: Reviser, { request: passages, outcome }: EffectResult<Passage[], Attempt>): void {
    if (!outcome.ok) throw outcome.error;
    const { translations, failure } = outcome.result;
    story.supplyTranslations(passages, translations);
    if (failure) this.#translating.failed(story.id, passages.slice(translations.length));
    else this.#translating.answered(story.id);
    this.#task.afterCommit(() => this.#around.metrics.countTranslations(outcome.result));
  }

  /** Takes a story that has changed, or whose time has come, as far as it can go now. */
  async #advance(story: Reviser, { isDue }: { isDue: boolean }): Promise<void> {
    const { translating } = this.#around.reviser;

    // 1. Vectors are asked for. A closed story ends only when it has them, so that its last revision is whole.
    const isEncoding = this.#encoding.ask(story.id, () => story.textsToEncode());
    const isClosing = story.status === 'closed' && !isEncoding;

    // 2. It is published if it is due, if waiting would gain nothing, or if its last quotes must be known to be
    // translated. Else it waits.
    const isReady = story.status === 'open' && !isEncoding && this.#pace.isCalm(story.id, this.#task.now());
    if (isDue || isReady || (isClosing && translating)) await this.#publish(story, { final: false });
    else
      this.#agenda.add(
        story.id,
        this.#task.now() + Math.max(0, this.#around.settings.debounce - TICK_ALLOWANCE),
      );

    // 3. Translations of what it shows are asked for. Only a closed story waits for them, and for one attempt.
    const isTranslating = translating && this.#translating.ask(story.id, () => story.passagesToTranslate());

    if (story.status === 'merged' || (isClosing && !isTranslating)) await this.#end(story);
    else story.save();
  }

  async #publish(story: Reviser, { final }: { final: boolean }): Promise<void> {
    const task = this.#task;
    const at = this.#remains.eventTime;
    for (const revision of await story.revise({ final })) {
      for (const [key, part] of revision.parts)
        task.emit(topics.storyParts, key, part?.kind === 'head' ? { ...part, at } : part);
      task.emit(topics.summaries, story.id, storyEvent(revision.story, task.now()));
      this.#pace.noteRevision(story.id, task.now());
      task.afterCommit(() => this.#around.metrics.countRevision(revision, task.now()));
    }
    this.#agenda.delete(story.id);
  }

  async #end(story: Reviser): Promise<void> {
    await this.#publish(story, { final: true });
    this.#encoding.cancel(story.id);
    this.#translating.cancel(story.id);
    this.#remains.add(story.id, story.drop());
  }
}
