import type {
  Assignment,
  Command,
  CompleteArticle,
  Forget,
  Reading,
  Reencode,
  Vectors,
} from '../../events/index.ts';
import type { State } from '../../stream/state/index.ts';
import { Backlog } from './backlog.ts';
import { Closing } from './closing.ts';
import { findDeparture } from './healing.ts';
import { identify, likenessOfArticle, originOf, type Sighting, versionOf } from './known-ids.ts';
import { bestMatch } from './matching.ts';
import { edited, type Member } from './members.ts';
import { Membership } from './membership.ts';
import type { Model } from './model.ts';
import { MOST_OPEN_ARTICLES, type Story, type Window } from './open/index.ts';
import { profileOf } from './profile.ts';
import { Progress } from './progress.ts';
import { currentReading } from './reading.ts';
import { broughtBy, mergeUndoneBy } from './unmerging.ts';

const DEFAULT_CLOSE_AFTER = 72 * 3_600_000;
/** The least time for which an article is known again, after it arrived. */
const LEAST_MEMORY = 30 * 86_400_000;
/** After new parameters, one commit has the sketches of so many stories: a few megabytes at most. */
const RESKETCHED_AT_A_TIME = 64;
/** Quiet stories are looked for at each such step of event time, and after each so many articles. */
const SWEEP = { time: 1_800_000, articles: 1000 };
/** A story tries merging and healing after each article up to this size, and less often as it grows. */
const SMALL_STORY = 8;
const RAREST_TRY = 16;
/** At most so many parts leave a story at a time. */
const DEPARTURES = 3;

export const OUTCOMES = ['opened', 'joined', 'edited', 'repeated'] as const;
/** What became of an article. */
export type Outcome = (typeof OUTCOMES)[number];

export interface ClustererOptions {
  model: Model;
  /** How long a story stays open without a new article, in milliseconds of event time. */
  closeAfter?: number;
  /** How long a closed story is kept. Its articles are known for as long, so that they can be corrected. */
  retention?: number;
  /** Past this many articles in open stories, some close early. */
  maxOpenArticles?: number;
  window?: Window;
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
  readonly #membership: Membership;
  readonly #backlog: Backlog;
  readonly #closing: Closing;

  constructor(
    state: State,
    {
      model,
      closeAfter = DEFAULT_CLOSE_AFTER,
      retention = 0,
      maxOpenArticles = MOST_OPEN_ARTICLES,
      window,
      emit,
    }: ClustererOptions,
  ) {
    this.#model = model;
    this.#closeAfter = closeAfter;
    this.#memory = Math.max(LEAST_MEMORY, closeAfter + retention);
    this.#progress = new Progress(state);
    const bounds = { closeAfter, maxOpenArticles, window };
    this.#membership = new Membership(state, this.#progress, model.space, bounds, emit);
    this.#closing = new Closing(this.#membership, this.#progress, bounds);
    this.#backlog = new Backlog(state, this.#membership, model.space?.encoder);
    this.#progress.enterSpace(model.space?.name);
  }

  /**
   * Does a bounded part of bringing what is stored in line with the model, and tells whether more is left. On a state
   * that is not empty, no other call may come before it is done.
   */
  prepare(): boolean {
    return this.#resketchSome() || this.#backlog.search();
  }

  get counts(): { open: number; articles: number; multilingual: number; eventTime: number } {
    const { stories, articles, multilingual } = this.#membership.stories.counts;
    return { open: stories, articles, multilingual, eventTime: this.#progress.eventTime };
  }

  /** A reading only saves time: the outcome is the same without it. */
  add(given: CompleteArticle, vectors?: Vectors, read?: Reading): Outcome {
    const reading = currentReading(given, read);
    const article = { ...given, id: identify(given, reading.aliases, this.#membership.knownIds) };
    const sighting = this.#membership.knownIds.find(article.id);
    if (sighting) return this.#edit(sighting, article, vectors) ? 'edited' : 'repeated';
    // Its aliases stay with the article that had the id first.
    return this.#place(article, vectors, article.id === given.id ? reading : { ...reading, aliases: [] });
  }

  /** The next of the open articles that lack vectors of the model's encoder, each once. */
  unencoded(count: number): Reencode[] {
    const taken = this.#backlog.take(count);
    this.#membership.stories.release();
    return taken;
  }

  get hasUnencoded(): boolean {
    return !this.#backlog.isEmpty;
  }

  setVectors(articleId: string, vectors: Vectors): void {
    const found = this.#membership.find(articleId);
    if (!found || !this.#backlog.lacks(found.member) || this.#backlog.lacks({ vectors })) return;
    this.#update(found.story, { ...found.member, vectors });
  }

  forget(order: Forget): void {
    this.#membership.forget(order);
    this.#save();
  }

  /** Carries out an analyst's command, or says why it cannot. */
  applyCommand(command: Command): string | undefined {
    const membership = this.#membership;
    const ids = command.kind === 'merge' ? command.storyIds : [command.storyId];
    const stories = ids.map((id) => membership.stories.get(membership.knownIds.resolve(id)));
    if (stories.includes(undefined)) return `there is no open story ${ids[stories.indexOf(undefined)]}`;
    const [story, other] = stories as [Story, Story];
    if (command.kind === 'merge') {
      // If they have just merged by themselves, that must now last.
      if (story === other) membership.stories.save(Object.assign(story, { pinned: true }));
      else membership.merge(story, other);
    } else if (command.kind === 'undo') {
      const brought = broughtBy(command.mergedId, [...membership.members.of(story.id)]);
      if (brought.length === 0) return `story ${story.id} has no article of story ${command.mergedId}`;
      if (brought.length === story.size) return `all of story ${story.id} came with ${command.mergedId}`;
      membership.detach(story, brought, command.mergedId);
    } else {
      const found = membership.find(command.articleId);
      if (found?.story !== story) return `story ${story.id} has no article ${command.articleId}`;
      if (story.size === 1) return `article ${command.articleId} is the only one of story ${story.id}`;
      const undone = mergeUndoneBy(found.member, [...membership.members.of(story.id)]);
      membership.detach(story, undone?.members ?? [found.member], undone?.mergedId);
    }
    this.#save();
    return undefined;
  }

  #place(article: CompleteArticle, vectors: Vectors | undefined, reading: Reading): Outcome {
    const [membership, progress] = [this.#membership, this.#progress];
    const step = () => Math.floor(progress.closingTime / SWEEP.time);
    const [number, stepBefore] = [progress.articles, step()];
    const time = progress.count(article);
    const isSweep = step() > stepBefore || progress.articles % SWEEP.articles === 0;
    this.#closing.beforeArticle(isSweep);
    if (isSweep) this.#expire();

    const sketch = membership.sketch({ article, vectors, time }, reading);
    const inReach = (story: Story) => this.#inReach(story, time, time);
    const { judge, thresholds } = this.#model;
    const best = bestMatch(profileOf([sketch], 1), membership.stories, inReach, judge, thresholds.join);
    const reason = best ? { how: 'joined' as const, match: best.match } : { how: 'opened' as const };
    const story = membership.admit({ article, vectors, time, number, reason }, sketch, best?.story);
    membership.knownIds.enter(
      article.id,
      {
        storyId: story.id,
        number,
        versions: [versionOf(article)],
        likeness: { words: reading.likeness, ...originOf(article) },
        aliases: reading.aliases,
      },
      article.import === undefined ? progress.arrivalTime.latest : undefined,
    );
    this.#backlog.notice({ article, number, vectors });
    if (best && story.size % Math.min(RAREST_TRY, Math.ceil(story.size / SMALL_STORY)) === 0)
      this.#reconsider(story);
    const grown = best && membership.stories.get(membership.knownIds.resolve(story.id));
    if (grown) membership.link(grown);
    this.#save();
    return reason.how;
  }

  #edit(sighting: Sighting, article: CompleteArticle, vectors: Vectors | undefined): boolean {
    const version = versionOf(article);
    if (sighting.versions.includes(version)) return false;
    const versions = [...sighting.versions, version];
    this.#membership.knownIds.amend(article.id, {
      ...sighting,
      versions,
      likeness: likenessOfArticle(article),
    });
    const found = this.#membership.find(article.id);
    if (!found) {
      this.#membership.correct(sighting.storyId, article);
      return true;
    }
    const member = edited(found.member, article, vectors);
    if (member) this.#update(found.story, member);
    return member !== undefined;
  }

  #update(story: Story, member: Member): void {
    this.#membership.update(story, member);
    this.#backlog.notice(member);
    this.#tryMerging(story);
    this.#save();
  }

  /** Merges a story with its neighbours for as long as one is probably the same. */
  #tryMerging(story: Story, except: readonly Story[] = []): void {
    const { stories } = this.#membership;
    const { judge, thresholds } = this.#model;
    const isPartner = this.#partnersOf(story);
    const eligible = (other: Story) => isPartner(other) && !except.includes(other);
    const best = bestMatch(stories.profile(story), stories, eligible, judge, thresholds.merge);
    if (best) this.#tryMerging(this.#membership.merge(story, best.story, best.match), except);
  }

  /** The parts that turn out to be of other events leave first, so that they bridge no merge, and do not return at once. */
  #reconsider(story: Story): void {
    const splitOff: Story[] = [];
    for (let departures = 0; departures < DEPARTURES; departures++) {
      const found = findDeparture(story, this.#membership, this.#model, this.#partnersOf(story));
      if (!found) break;
      const { members, into } = found;
      const other = this.#membership.move(
        story,
        members,
        { how: 'regrouped', match: into?.match },
        into?.story,
      );
      if (!into) splitOff.push(other);
    }
    this.#tryMerging(story, splitOff);
  }

  #partnersOf(story: Story): (other: Story) => boolean {
    const shuns = (a: Story, b: Story) =>
      a.apart.some((id) => this.#membership.knownIds.resolve(id) === b.id);
    return (other) =>
      other !== story &&
      !shuns(story, other) &&
      !shuns(other, story) &&
      this.#inReach(other, story.first, story.last);
  }

  #inReach(story: Story, from: number, to: number): boolean {
    return from - story.last <= this.#closeAfter && story.first - to <= this.#closeAfter;
  }

  #expire(): void {
    const { stories, knownIds, storylines } = this.#membership;
    const { sure } = this.#progress.arrivalTime;
    for (const memory of [knownIds, storylines])
      memory.expire(sure, this.#memory, 2 * SWEEP.articles, (id) => stories.has(id));
  }

  #resketchSome(): boolean {
    const { redrawn } = this.#progress;
    if (redrawn === undefined) return false;
    const stories = this.#membership.stories.after(redrawn, RESKETCHED_AT_A_TIME);
    for (const story of stories) this.#membership.redraw(story);
    this.#progress.redrawn = stories.at(-1)?.id;
    this.#save();
    return true;
  }

  /** Every change ends with this. */
  #save(): void {
    this.#membership.stories.settle(this.#progress.eventTime);
    this.#progress.save();
  }
}
