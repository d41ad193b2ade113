import type { Assignment, Command, CompleteArticle, Forget, Reencode, Vectors } from '../../events/index.ts';
import type { State } from '../../stream/state/index.ts';
import { Backlog } from './backlog.ts';
import { identify, likenessOfArticle } from './identity.ts';
import { type Sighting, versionOf } from './ledger.ts';
import { bestMatch } from './matching.ts';
import { edited, type Member } from './members.ts';
import type { Model } from './model.ts';
import { profileOf } from './profile.ts';
import { Progress } from './progress.ts';
import { Roster } from './roster.ts';
import type { Story } from './story.ts';

const DEFAULT_CLOSE_AFTER = 72 * 3_600_000;
/** The least time for which an article is known again, after it arrived. */
const LEAST_MEMORY = 30 * 86_400_000;
/** After new parameters, one commit has the sketches of so many stories: a few megabytes at most. */
const REDRAWN_AT_A_TIME = 64;
/** Quiet stories are looked for at each such step of event time, and after each so many articles. */
const SWEEP = { time: 1_800_000, articles: 1000 };
/** A story far behind the clock, which may be standing still, closes after so many articles have passed it by. */
const LATE_PATIENCE = 20_000;
/** A story is offered for merging after each article up to this size, and less often as it grows. */
const SMALL_STORY = 8;
const RAREST_OFFER = 16;

export const OUTCOMES = ['opened', 'joined', 'edited', 'repeated'] as const;
/** What became of an article. */
export type Outcome = (typeof OUTCOMES)[number];

interface ClustererOptions {
  model: Model;
  /** How long a story stays open without a new article, in milliseconds of event time. */
  closeAfter?: number;
  /** How long a closed story is kept. Its articles are known for as long, so that they can be corrected. */
  retention?: number;
  emit(assignment: Assignment): void;
}

/**
 * Groups articles into stories as they come. The same calls in the same order give the same assignments,
 * however often it is opened anew on its state in between.
 */
export class Clusterer {
  readonly #model: Model;
  readonly #closeAfter: number;
  readonly #memory: number;
  readonly #progress: Progress;
  readonly #roster: Roster;
  readonly #backlog: Backlog;

  constructor(
    state: State,
    { model, closeAfter = DEFAULT_CLOSE_AFTER, retention = 0, emit }: ClustererOptions,
  ) {
    this.#model = model;
    this.#closeAfter = closeAfter;
    this.#memory = Math.max(LEAST_MEMORY, closeAfter + retention);
    this.#progress = new Progress(state);
    this.#roster = new Roster(state, this.#progress, model.space, emit);
    this.#backlog = new Backlog(state, this.#roster, model.space?.encoder);
    this.#progress.enterSpace(model.space?.name);
  }

  /**
   * Does a bounded part of bringing what is stored in line with the model, and tells whether more is left. On a state
   * that is not empty, no other call may come before it is done.
   */
  prepare(): boolean {
    return this.#redrawSome() || this.#backlog.search();
  }

  get census(): { open: number; multilingual: number; eventTime: number } {
    const { size, multilingual } = this.#roster.stories;
    return { open: size, multilingual, eventTime: this.#progress.eventTime };
  }

  add(given: CompleteArticle, vectors?: Vectors): Outcome {
    const article = { ...given, id: identify(given, this.#roster.ledger) };
    const sighting = this.#roster.ledger.find(article.id);
    if (sighting) return this.#edit(sighting, article, vectors) ? 'edited' : 'repeated';
    return this.#place(article, vectors);
  }

  /** The next of the open articles that lack vectors of the model's encoder, each once. */
  unencoded(count: number): Reencode[] {
    return this.#backlog.take(count);
  }

  get hasUnencoded(): boolean {
    return !this.#backlog.isEmpty;
  }

  setVectors(articleId: string, vectors: Vectors): void {
    const found = this.#roster.find(articleId);
    if (!found || !this.#backlog.lacks(found.member) || this.#backlog.lacks({ vectors })) return;
    this.#update(found.story, { ...found.member, vectors });
  }

  forget(order: Forget): void {
    this.#roster.forget(order);
  }

  /** Carries out an analyst's command, or says why it cannot. */
  obey(command: Command): string | undefined {
    const roster = this.#roster;
    const ids = command.kind === 'merge' ? command.storyIds : [command.storyId];
    const stories = ids.map((id) => roster.stories.get(roster.ledger.resolve(id)));
    if (stories.includes(undefined)) return `there is no open story ${ids[stories.indexOf(undefined)]}`;
    const [story, other] = stories as [Story, Story];
    if (command.kind === 'merge') {
      if (story !== other) roster.unite(story, other);
    } else {
      const found = roster.find(command.articleId);
      if (found?.story !== story) return `story ${story.id} has no article ${command.articleId}`;
      if (story.size === 1) return `article ${command.articleId} is the only one of story ${story.id}`;
      roster.detach(story, found.member);
    }
    this.#progress.save();
    return undefined;
  }

  #place(article: CompleteArticle, vectors: Vectors | undefined): Outcome {
    const [roster, progress] = [this.#roster, this.#progress];
    const step = () => Math.floor(progress.closingTime / SWEEP.time);
    const [number, stepBefore] = [progress.articles, step()];
    const time = progress.count(article);
    if (step() > stepBefore || progress.articles % SWEEP.articles === 0) this.#sweep();

    const sketch = roster.sketch({ article, vectors, time });
    const inReach = (story: Story) => this.#inReach(story, time, time);
    const { judge, thresholds } = this.#model;
    const best = bestMatch(profileOf([sketch], 1), roster.stories, inReach, judge, thresholds.join);
    const reason = best ? { how: 'joined' as const, match: best.match } : { how: 'opened' as const };
    const story = roster.admit({ article, vectors, time, number, reason }, sketch, best?.story);
    roster.ledger.enter(
      article.id,
      { storyId: story.id, number, versions: [versionOf(article)], likeness: likenessOfArticle(article) },
      article.import === undefined ? progress.arrivalTime.latest : undefined,
    );
    this.#backlog.notice({ article, number, vectors });
    if (best && story.size % Math.min(RAREST_OFFER, Math.ceil(story.size / SMALL_STORY)) === 0)
      this.#offer(story);
    progress.save();
    return reason.how;
  }

  #edit(sighting: Sighting, article: CompleteArticle, vectors: Vectors | undefined): boolean {
    const version = versionOf(article);
    if (sighting.versions.includes(version)) return false;
    const versions = [...sighting.versions, version];
    this.#roster.ledger.amend(article.id, { ...sighting, versions, likeness: likenessOfArticle(article) });
    const found = this.#roster.find(article.id);
    if (!found) {
      this.#roster.correct(sighting.storyId, article);
      return true;
    }
    const member = edited(found.member, article, vectors);
    if (member) this.#update(found.story, member);
    return member !== undefined;
  }

  #update(story: Story, member: Member): void {
    this.#roster.update(story, member);
    this.#backlog.notice(member);
    this.#offer(story);
    this.#progress.save();
  }

  /** Merges a story with its neighbours for as long as one is probably the same. */
  #offer(story: Story): void {
    const { stories, ledger } = this.#roster;
    const shuns = (a: Story, b: Story) => a.apart.some((id) => ledger.resolve(id) === b.id);
    const eligible = (other: Story) =>
      other !== story &&
      !shuns(story, other) &&
      !shuns(other, story) &&
      this.#inReach(other, story.first, story.last);
    const { judge, thresholds } = this.#model;
    const best = bestMatch(stories.profile(story), stories, eligible, judge, thresholds.merge);
    if (best) this.#offer(this.#roster.unite(story, best.story, best.match));
  }

  #inReach(story: Story, from: number, to: number): boolean {
    return from - story.last <= this.#closeAfter && story.first - to <= this.#closeAfter;
  }

  #sweep(): void {
    const { stories, ledger } = this.#roster;
    const { closingTime, arrivalTime, articles } = this.#progress;
    const quietSince = closingTime - this.#closeAfter;
    const isQuiet = ({ grewAt, grewAfter, last }: Story) =>
      grewAt <= quietSince || (last <= quietSince && articles - grewAfter >= LATE_PATIENCE);
    for (const story of stories.filter(isQuiet)) this.#roster.close(story);
    ledger.expire(arrivalTime.sure, this.#memory, 2 * SWEEP.articles, (id) => stories.get(id) !== undefined);
  }

  #redrawSome(): boolean {
    const { redrawn } = this.#progress;
    if (redrawn === undefined) return false;
    const stories = this.#roster.stories.after(redrawn, REDRAWN_AT_A_TIME);
    for (const story of stories) {
      for (const { articleId } of story.sketches) {
        const found = this.#roster.find(articleId);
        if (found) this.#roster.redraw(story, found.member);
      }
    }
    this.#progress.redrawn = stories.at(-1)?.id;
    this.#progress.save();
    return true;
  }
}
