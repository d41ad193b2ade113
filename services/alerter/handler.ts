import { type PartArticle, partKey, type StoryPart, storyOfPart, topics } from '../../libs/events/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import { type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import { type Audience, alertedOf, markOf, type Occasion, occasionOf } from './alert.ts';
import { Briefings } from './briefings.ts';
import { deliver } from './destinations/delivery.ts';
import { FiredRules } from './fired-rules.ts';
import { Firing } from './firing.ts';
import { CatchUp, LATE_AFTER } from './late.ts';
import { Outbox } from './outbox/outbox.ts';
import type { Reporter } from './reporter.ts';
import { type Candidate, Candidates } from './rules/candidates.ts';
import { Desk } from './rules/desk.ts';
import { Doubts } from './rules/doubts.ts';
import { EarlierMatches } from './rules/earlier-matches.ts';
import { FeedWatch } from './rules/feed-watch.ts';
import { headlinesOf, isAbout, Meaning } from './rules/meaning.ts';
import type { NearStories } from './rules/near-stories.ts';
import type { Rule } from './rules/settings.ts';
import { type Suspicion, Suspicions } from './rules/suspicions.ts';
import { find } from './rules/triggers.ts';
import type { AlerterSettings } from './settings.ts';
import { type Head, isFresh, type Report, reportOf, type WatchedStory } from './story.ts';
import { WatchedStories } from './watched-stories.ts';

/** Deliveries and other rules wait meanwhile. */
const CANDIDATES_IN_A_STEP = 100;

export interface Surroundings {
  settings: AlerterSettings & Audience;
  encoder: EncoderSource;
  near: NearStories;
  reporter: Reporter;
}

/** Holds each revision of each story against the rules. What needs the encoder is judged in ticks. */
export class AlerterHandler implements Handler {
  readonly #task: Task;
  readonly #around: Surroundings;
  readonly #stories: WatchedStories;
  readonly #fired: FiredRules;
  readonly #desk: Desk;
  readonly #earlier: EarlierMatches;
  readonly #doubts: Doubts;
  readonly #firing: Firing;
  readonly #suspicions: Suspicions;
  readonly #candidates: Candidates;
  readonly #meaning: Meaning;
  readonly #feeds: FeedWatch;
  readonly #catchUp = new CatchUp();
  readonly #outbox: Outbox;
  readonly #briefings: Briefings;

  constructor(task: Task, around: Surroundings) {
    this.#task = task;
    this.#around = around;
    this.#stories = new WatchedStories(task.state);
    this.#fired = new FiredRules(task.state);
    this.#desk = new Desk(task, around);
    this.#earlier = new EarlierMatches(task, this.#desk, this.#stories, this.#fired);
    this.#doubts = new Doubts(task.state, around.near, this.#fired);
    this.#suspicions = new Suspicions(task, Math.max(0, ...around.settings.alerts.map(({ wait }) => wait)));
    this.#candidates = new Candidates(task);
    this.#meaning = new Meaning(around.encoder, task.now);
    this.#feeds = new FeedWatch(task.state);
    this.#outbox = new Outbox(task, { ...around, feeds: this.#feeds, catchUp: this.#catchUp });
    this.#firing = new Firing(task, { ...around, fired: this.#fired, outbox: this.#outbox });
    this.#briefings = new Briefings(task.state, this.#outbox);
  }

  handle(inputs: readonly Input[]): void {
    // The records' times tell what came before a watch, so none need wait behind the stories of its batch.
    for (const input of inputs) if (isFrom(topics.desk, input)) this.#desk.take(input.key ?? '', input.value);
    for (const input of inputs) {
      if (isFrom(deliver, input)) this.#outbox.settle(input);
      else if (isFrom(topics.feedStatus, input)) this.#feeds.record(input.key ?? '', input.value);
      else if (isFrom(topics.briefings, input)) this.#briefings.take(input.key ?? '', input.value);
      else if (isFrom(topics.storyParts, input)) this.#takePart(input.key ?? '', input.value, input.time);
    }
  }

  async tick({ draining }: { draining: boolean }): Promise<void> {
    const task = this.#task;
    for (const candidate of this.#nextCandidates(CANDIDATES_IN_A_STEP)) {
      await task.attempt(candidate.story.id, () => this.#judgeCandidate(candidate));
    }
    const isCatchingUp = draining ? this.#nextCandidates(1).length > 0 : this.#catchUp.isUnderWay(task.now());
    // The report that fills a blind spot may be further back in the backlog.
    for (const suspicion of isCatchingUp ? [] : this.#suspicions.due()) {
      await task.attempt(suspicion.head.id, () => this.#judgeSuspicion(suspicion));
    }
    this.#outbox.advance({ isCatchingUp, draining });
  }

  holding(): boolean {
    return this.#outbox.holding || this.#nextCandidates(1).length > 0;
  }

  #nextCandidates(count: number): Candidate[] {
    return this.#meaning.isAvailable ? this.#candidates.some(count) : [];
  }

  #takePart(key: string, part: StoryPart | null, time: number): void {
    const storyId = storyOfPart(key);
    const articles = partKey(storyId, 'article');
    if (part?.kind === 'article') this.#takeArticle(storyId, part.article, part.meaning, time);
    else if (part?.kind === 'head') this.#takeRevision(part.story, part.at, time);
    else if (key.startsWith(articles)) this.#dropArticle(storyId, key.slice(articles.length), time);
    else if (key === partKey(storyId, 'head')) this.#forget(storyId);
  }

  #takeArticle(storyId: string, article: PartArticle, meaning: Report['meaning'], time: number): void {
    const [report, { from }, now] = [reportOf(article, meaning), article.reason, this.#task.now()];
    this.#earlier.open(storyId, time);
    for (const id of from ? [storyId, from] : [storyId]) this.#earlier.settle(id, time);
    const isNews = this.#stories.add(storyId, report, time) && from === undefined && isFresh(report);
    if (isNews && now - report.published > LATE_AFTER) this.#catchUp.note(now);
    this.#fired.arrive(storyId, report);
  }

  #dropArticle(storyId: string, articleId: string, time: number): void {
    this.#earlier.settle(storyId, time);
    this.#stories.remove(storyId, articleId);
    this.#fired.leave(storyId, articleId);
  }

  #takeRevision(head: Head, eventTime: string | undefined, time: number): void {
    this.#earlier.settle(head.id, time, head);
    for (const absorbed of head.mergedFrom) {
      if (!this.#fired.isMerged(absorbed)) this.#earlier.settle(absorbed, time);
      this.#fired.merge(absorbed, head.id);
    }
    if (head.mergedInto) this.#fired.merge(head.id, head.mergedInto);
    this.#suspicions.advance(head, eventTime);
    if (head.status === 'merged' || this.#fired.isMerged(head.id)) {
      this.#suspicions.drop(head.id);
      this.#candidates.drop(head.id);
    } else if (!this.#stories.hadClosed(head)) {
      // A story's last revision may be the first that is seen of it, as the topic keeps only the latest.
      this.#judge(this.#stories.view(head), time);
      this.#stories.keepHead(head);
    }
    if (head.status === 'open') return;
    this.#earlier.forget(head.id);
    this.#doubts.forget(head.id, head.mergedInto);
    if (head.status === 'closed') this.#stories.close(head.id);
    else this.#stories.forget(head.id);
  }

  #forget(storyId: string): void {
    this.#stories.forget(storyId);
    this.#earlier.forget(storyId);
    this.#doubts.forget(storyId);
    this.#fired.forget(storyId);
    this.#suspicions.drop(storyId);
    this.#candidates.drop(storyId);
  }

  #judge(story: WatchedStory, time: number): void {
    const [{ head }, desk] = [story, this.#desk];
    for (const rule of this.#around.settings.alerts) {
      if (rule.followUps.length > 0 && !desk.isMuted(story.searchable()))
        this.#firing.followUp(rule, story, this.#stories.lastHead(head.id));
      this.#apply(rule, story);
    }
    if (head.publishers < desk.bounds.minPublishers) return;
    for (const [watch, why] of desk.watchesOf(story.searchable())) {
      if (this.#earlier.precedes(time, watch) || desk.hides(story.searchable(), watch.takesRoutine)) continue;
      for (const occasion of this.#occasions(watch.rule, story, why))
        this.#firing.fire(watch.rule, head, occasion);
    }
  }

  #apply(rule: Rule, story: WatchedStory): void {
    const { head } = story;
    const occasions = this.#occasions(rule, story);
    if (rule.on === 'blind-spot') {
      // One that was spared has had its wait.
      const wait = this.#fired.opening(head.id, [rule.name], story.fresh)?.sparedAs ? 0 : rule.wait;
      if (occasions.length > 0 && head.status === 'open') this.#suspicions.raise(rule.name, head, wait);
      else this.#suspicions.drop(head.id, rule.name);
    } else if (rule.about === undefined) {
      for (const occasion of occasions) this.#firing.fire(rule, head, occasion);
    } else if (occasions.length > 0) {
      const headlines = headlinesOf(story);
      this.#candidates.put({ rule: rule.name, story: alertedOf(head), headlines, occasions });
    } else this.#candidates.drop(head.id, rule.name);
  }

  /**
   * What the rule finds that is still to be told, if the story passes the filters that need no encoder. A watch comes
   * with why it matched.
   */
  #occasions(rule: Rule, story: WatchedStory, why?: string): Occasion[] {
    const isOpen = (finding: Pick<Occasion, 'language'>) =>
      this.#fired.opening(story.head.id, markOf(rule, finding), story.fresh) !== undefined;
    if (story.head.publishers < rule.minPublishers || !isOpen({})) return [];
    const findings = find(story, rule, this.#around.settings.languages).filter(isOpen);
    const matched = findings.length > 0 ? (why ?? this.#desk.match(rule, story.searchable())) : undefined;
    if (matched === undefined) return [];
    this.#fired.review(story.head.id, story.reports());
    return findings
      .filter(isOpen)
      .map((finding) => ({ ...occasionOf(finding, story), matched }))
      .filter((occasion) => this.#doubts.letsThrough(rule, story, occasion));
  }

  async #judgeCandidate({ rule: name, story, headlines, occasions }: Candidate): Promise<void> {
    const rule = this.#around.settings.alerts.find((rule) => rule.name === name);
    if (rule && !this.#fired.isMerged(story.id)) {
      const fits = await this.#meaning.tell((encoder) => isAbout(headlines, rule, encoder));
      if (fits === undefined) return;
      for (const occasion of fits ? occasions : []) {
        this.#fired.review(story.id, this.#stories.reportsOf(story.id));
        this.#firing.fire(rule, story, occasion);
      }
    }
    this.#candidates.drop(story.id, name);
  }

  /** A blind spot is a claim of absence, so it fires only if the readers' languages could have been heard. */
  async #judgeSuspicion(suspicion: Suspicion): Promise<void> {
    const { settings, near } = this.#around;
    const { head } = suspicion;
    this.#suspicions.drop(head.id, suspicion.rule);
    const rule = settings.alerts.find(({ name, on }) => name === suspicion.rule && on === 'blind-spot');
    if (!rule || this.#fired.isMerged(head.id)) return;
    const story = this.#stories.view(head);
    const [occasion] = this.#occasions(rule, story);
    if (!occasion) return;

    const isDeaf =
      !occasion.isBackfill && settings.languages.some((lang) => this.#feeds.isDown(lang, this.#task.now()));
    const holds = isDeaf
      ? undefined
      : await this.#meaning.tell(async (encoder) => {
          if (!(await isAbout(headlinesOf(story), rule, encoder))) return false;
          const ours = this.#stories.reportsIn(settings.languages);
          return !(await near.anyNear(story.reports(), ours, encoder, this.#task.progress));
        });
    if (holds === undefined) this.#suspicions.postpone(suspicion, rule.wait);
    else if (holds) this.#firing.fire(rule, head, occasion);
  }
}
