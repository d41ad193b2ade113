import { type Assignment, storyEvent, topics } from '../../libs/events/index.ts';
import { Reviser, type ReviserOptions, type Stamp } from '../../libs/news/revisions/index.ts';
import { Failure, messageOf, PassingFailure } from '../../libs/platform/errors/index.ts';
import { type EffectResult, type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import { type Encoded, encodeSentences } from './effects.ts';
import type { FeedsDown } from './feeds-down.ts';
import type { SummarizerMetrics } from './metrics.ts';
import { StoryRequests } from './requests.ts';
import { Restamping } from './restamping.ts';
import { Retention } from './retention.ts';
import { Agenda, Pace } from './schedule.ts';
import type { SummarizerSettings } from './settings.ts';
import { Translating, translateQuotes } from './translating.ts';

/** How soon a request for vectors is made again, while the model cannot be had. */
const ENCODER_RETRY = 30_000;
/** A drain publishes in steps of this many stories, so that no commit is huge. */
const STORIES_IN_A_STEP = 200;

interface HandlerOptions {
  settings: SummarizerSettings;
  reviser: ReviserOptions;
  metrics: SummarizerMetrics;
  stamp: Stamp;
  feedsDown?: FeedsDown;
  endsTranslated: boolean;
}

export class SummarizerHandler implements Handler {
  readonly #task: Task;
  readonly #options: HandlerOptions;
  readonly #agenda: Agenda;
  readonly #pace: Pace;
  readonly #retention: Retention;
  readonly #restamping: Restamping;
  readonly #encoding: StoryRequests<string>;
  readonly #translating: Translating;

  constructor(task: Task, options: HandlerOptions) {
    this.#task = task;
    this.#options = options;
    this.#agenda = new Agenda(task.state);
    this.#pace = new Pace(options.settings.debounce);
    this.#retention = new Retention(task, options.settings.storyRetention);
    const {
      stamp,
      reviser: { subjects, readers },
    } = options;
    this.#restamping = new Restamping(task.state, () =>
      [stamp.parameters, stamp.encoder, subjects?.reader.stamp, subjects?.names().stamp, readers[0]].join(
        ' ',
      ),
    );
    this.#encoding = new StoryRequests(task, encodeSentences, ENCODER_RETRY);
    this.#translating = new Translating(task);
  }

  async handle(inputs: readonly Input[]): Promise<void> {
    const changed = new Map<string, Reviser>();
    const open = (storyId: string) => {
      if (!changed.has(storyId)) changed.set(storyId, this.#open(storyId));
      return changed.get(storyId) as Reviser;
    };
    for (const input of inputs) {
      if (isFrom(encodeSentences, input)) this.#takeVectors(open(input.key), input);
      else if (isFrom(translateQuotes, input)) {
        const story = changed.get(input.key) ?? this.#read(input.key);
        const { outcome } = input.value;
        if (outcome.ok) this.#task.afterCommit(() => this.#options.metrics.countTranslations(outcome.result));
        // While a model cannot be had, thousands of stories fail again and again, and have nothing to revise.
        if (this.#translating.take(story, input.value) || story.status !== 'open') {
          story.restamp(this.#options.stamp);
          changed.set(story.id, story);
        }
      } else if (isFrom(topics.assignments, input)) {
        const { storyId, kind, at } = input.value;
        if (at) this.#retention.advanceTo(Date.parse(at));
        if (kind === 'forgotten') {
          this.#remove(changed.get(storyId) ?? this.#read(storyId));
          changed.delete(storyId);
        } else if (kind !== 'corrected' || changed.has(storyId) || this.#read(storyId).isPublished) {
          this.#apply(open(storyId), input);
        } else
          this.#task.reject(input, `story ${storyId} has expired, or closed before corrections were kept`);
      }
    }
    for (const story of changed.values()) {
      if (this.#task.isSetAside(story.id)) story.save();
      else await this.#advance(story, { isDue: !story.isPublished && !story.isForming });
    }
  }

  async tick({ draining }: { draining: boolean }): Promise<void> {
    const due = this.#agenda.dueAt(this.#task.now(), this.#options.settings.debounce);
    // In a drain, a story whose vectors are on their way waits for them, and is spared a revision.
    const ready = draining ? this.#agenda.all().filter((id) => !this.#encoding.isUnderWay(id)) : [];
    for (const storyId of [...new Set([...due, ...ready])].slice(0, STORIES_IN_A_STEP)) {
      this.#agenda.delete(storyId);
      await this.#task.attempt(storyId, () => this.#advance(this.#open(storyId), { isDue: true }));
    }
    for (const storyId of this.#restamping.next()) {
      await this.#task.attempt(storyId, () => this.#restamp(this.#read(storyId)));
    }
    for (const storyId of this.#retention.takeDue()) {
      const story = this.#read(storyId);
      // Event time may have passed it by while it still waits to publish its end.
      if (story.status !== 'open' && !story.hasEnded) this.#retention.begin(storyId);
      else this.#remove(story);
    }
  }

  holding(): boolean {
    return !this.#agenda.isEmpty || this.#retention.mayBeDue || !this.#restamping.isDone;
  }

  resume(storyId: string): void {
    this.#agenda.add(storyId, this.#task.now());
  }

  #read(storyId: string): Reviser {
    return new Reviser(this.#task.state, storyId, {
      ...this.#options.reviser,
      progress: this.#task.progress,
    });
  }

  /** For a change, after which it is advanced. */
  #open(storyId: string): Reviser {
    const story = this.#read(storyId);
    story.restamp(this.#options.stamp);
    return story;
  }

  /** A story that has ended keeps what was published, until a correction comes. */
  async #restamp(story: Reviser): Promise<void> {
    if (story.hasEnded) return;
    const isStale = story.restamp(this.#options.stamp);
    const isRetold = story.isPublished && story.retell();
    if (isRetold || (isStale && story.isOutdated)) await this.#advance(story, { isDue: true });
    else if (isStale) story.save();
  }

  #apply(story: Reviser, input: Input<Assignment>): void {
    const assignment = input.value;
    if (assignment.kind === 'article') {
      this.#pace.noteArticle(story.id, assignment.article, this.#task.now());
      story.put({ ...assignment, degraded: assignment.vectors?.encoder !== this.#options.stamp.encoder });
      if (this.#options.feedsDown) story.noteFeedsDown(this.#options.feedsDown);
    } else if (assignment.kind === 'corrected') {
      const { article } = assignment;
      if (!story.correct(article)) this.#task.reject(input, `story ${story.id} has no article ${article.id}`);
    } else if (assignment.kind === 'removed') story.remove(assignment.articleId);
    else if (assignment.kind === 'absorbed') story.absorb(assignment.from);
    else if (assignment.kind === 'released') story.release(assignment.ids);
    else if (assignment.kind === 'split') story.splitFrom(assignment.from, assignment.cause);
    else if (assignment.kind === 'follows') story.follow(assignment.stories);
    else if (assignment.kind === 'merged') story.mergeInto(assignment.into);
    else story.close();
    if ('expires' in assignment && assignment.expires) this.#retention.begin(story.id);
  }

  #takeVectors(story: Reviser, input: Input<EffectResult<string[], Encoded[]>>): void {
    const { request: texts, outcome } = input.value;
    if (!outcome.ok && outcome.error instanceof Failure) {
      if (!(outcome.error instanceof PassingFailure)) throw outcome.error;
      this.#encoding.failed(story.id, texts);
      return;
    }
    const answers = outcome.ok ? outcome.result : texts.map(() => messageOf(outcome.error));
    const vectors = answers.map((answer, index) => {
      if (typeof answer !== 'string') return answer;
      this.#task.reject(input, `left out of the comparison: ${answer}`, {
        key: story.id,
        value: texts[index],
      });
      return new Float32Array();
    });
    story.supplyVectors(texts, vectors);
    this.#encoding.answered(story.id);
    this.#task.afterCommit(() => this.#options.metrics.sentencesEncoded.inc(texts.length));
  }

  /** Takes a story that has changed, or whose time has come, as far as it can go now. */
  async #advance(story: Reviser, { isDue }: { isDue: boolean }): Promise<void> {
    const { translating } = this.#options.reviser;
    const endsTranslated = translating && this.#options.endsTranslated;

    // 1. Vectors are asked for. A closed story ends only when it has them, so that its last revision is whole.
    // One that is to be judged anew waits for them all, since with some it would take back what it has said.
    this.#encoding.ask(story.id, () => story.textsToEncode());
    const isEncoding = this.#encoding.isPending(story.id);
    const isClosing = story.status === 'closed' && !isEncoding;
    if (isEncoding && story.isOutdated && story.status !== 'merged') return story.save();

    // 2. It is published if it is due, or if its last quotes must be known to be translated. Else it waits for a
    // tick, also where that is the very next: there a hang is blamed on the story, and not on a sound record.
    const now = this.#task.now();
    const wait = this.#pace.waitOf(story.id, { now, isEncoding, isForming: story.isForming });
    if (isDue || (isClosing && endsTranslated)) await this.#publish(story, { final: false });
    else this.#agenda.add(story.id, now + wait);

    // 3. Translations of what it shows are asked for. Only a closed story may wait for them, until one fails.
    const isTranslating = translating && this.#translating.ask(story);

    if (story.status === 'merged' || (isClosing && !(endsTranslated && isTranslating)))
      await this.#end(story);
    else story.save();
  }

  async #publish(story: Reviser, { final }: { final: boolean }): Promise<void> {
    const task = this.#task;
    const at = this.#retention.eventTime;
    const revisions = await story.revise({ final });
    this.#pace.noteTurn(story.id, task.now(), { isRevised: revisions.length > 0 });
    for (const revision of revisions) {
      for (const [key, part] of revision.parts)
        task.emit(topics.storyParts, key, part?.kind === 'head' ? { ...part, at } : part);
      task.emit(topics.summaries, story.id, storyEvent(revision.story, task.now()));
      task.afterCommit(() => this.#options.metrics.countRevision(revision, task.now()));
    }
    this.#agenda.delete(story.id);
  }

  async #end(story: Reviser): Promise<void> {
    await this.#publish(story, { final: true });
    this.#dismiss(story.id);
    if (story.status === 'closed') story.shelve();
    else this.#retention.leave(story.id, story.drop());
  }

  /** Removes all that is kept of a story, in the state and on `story-parts`. */
  #remove(story: Reviser): void {
    this.#dismiss(story.id);
    for (const key of new Set([...this.#retention.takeLeftovers(story.id), ...story.drop()]))
      this.#task.emit(topics.storyParts, key, null);
  }

  #dismiss(storyId: string): void {
    this.#agenda.delete(storyId);
    this.#pace.noteTurn(storyId, this.#task.now(), { isRevised: false });
    this.#encoding.cancel(storyId);
    this.#translating.cancel(storyId);
  }
}
