import { type PartArticle, partKey, type StoryPart, storyOfPart, topics } from '../../libs/events/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import { type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import {
  type Alerted,
  type Audience,
  alertEvent,
  alertedOf,
  markOf,
  type Occasion,
  occasionOf,
} from './alert.ts';
import { Briefings } from './briefings.ts';
import { deliver } from './destinations/delivery.ts';
import { FiredRules, UNTOLD } from './fired-rules.ts';
import { asLate, CatchUp, LATE_AFTER } from './late.ts';
import { Outbox } from './outbox/outbox.ts';
import type { Reporter } from './reporter.ts';
import { type Candidate, Candidates } from './rules/candidates.ts';
import { FeedWatch } from './rules/feed-watch.ts';
import { passes } from './rules/filters.ts';
import { headlinesOf, isAbout, Meaning } from './rules/meaning.ts';
import type { NearStories } from './rules/near-stories.ts';
import type { Rule } from './rules/settings.ts';
import { type Suspicion, Suspicions } from './rules/suspicions.ts';
import { find } from './rules/triggers.ts';
import type { AlerterSettings } from './settings.ts';
import { type Head, idsOf, type Report, type WatchedStory } from './story.ts';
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
    this.#suspicions = new Suspicions(task, Math.max(0, ...around.settings.alerts.map(({ wait }) => wait)));
    this.#candidates = new Candidates(task);
    this.#meaning = new Meaning(around.encoder, task.now);
    this.#feeds = new FeedWatch(task.state);
    this.#outbox = new Outbox(task, { ...around, feeds: this.#feeds, catchUp: this.#catchUp });
    this.#briefings = new Briefings(task.state, this.#outbox);
  }

  handle(inputs: readonly Input[]): void {
    for (const input of inputs) {
      if (isFrom(deliver, input)) this.#outbox.settle(input);
      else if (isFrom(topics.feedStatus, input)) this.#feeds.record(input.key ?? '', input.value);
      else if (isFrom(topics.briefings, input)) this.#briefings.take(input.key ?? '', input.value);
      else if (isFrom(topics.storyParts, input)) this.#takePart(input.key ?? '', input.value);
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

  #takePart(key: string, part: StoryPart | null): void {
    const storyId = storyOfPart(key);
    const articles = partKey(storyId, 'article');
    if (part?.kind === 'article') this.#takeArticle(storyId, part.article, part.meaning);
    else if (part?.kind === 'head') this.#takeRevision(part.story, part.at);
    else if (key.startsWith(articles)) this.#dropArticle(storyId, key.slice(articles.length));
    else if (key === partKey(storyId, 'head')) this.#forget(storyId);
  }

  #takeArticle(storyId: string, article: PartArticle, meaning: Report['meaning']): void {
    const now = this.#task.now();
    const isNews = this.#stories.add(storyId, article, meaning);
    if (isNews && now - Date.parse(article.published) > LATE_AFTER) this.#catchUp.note(now);
    this.#fired.arrive(storyId, article.id);
  }

  #dropArticle(storyId: string, articleId: string): void {
    this.#stories.remove(storyId, articleId);
    this.#fired.leave(storyId, articleId);
  }

  #takeRevision(head: Head, eventTime: string | undefined): void {
    for (const absorbed of head.mergedFrom) this.#fired.merge(absorbed, head.id);
    if (head.mergedInto) this.#fired.merge(head.id, head.mergedInto);
    this.#suspicions.advance(head, eventTime);
    if (head.status === 'merged' || this.#fired.isMerged(head.id)) {
      this.#suspicions.drop(head.id);
      this.#candidates.drop(head.id);
    } else if (!this.#stories.hadClosed(head)) {
      // A story's last revision may be the first that is seen of it, as the topic keeps only the latest.
      const story = this.#stories.view(head);
      for (const rule of this.#around.settings.alerts) this.#apply(rule, story);
    }
    if (head.status === 'closed') this.#stories.close(head.id);
    else if (head.status === 'merged') this.#stories.forget(head.id);
  }

  #forget(storyId: string): void {
    this.#stories.forget(storyId);
    this.#fired.forget(storyId);
    this.#suspicions.drop(storyId);
    this.#candidates.drop(storyId);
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
      for (const occasion of occasions) this.#fire(rule, head, occasion);
    } else if (occasions.length > 0) {
      const headlines = headlinesOf(story);
      this.#candidates.put({ rule: rule.name, story: alertedOf(head), headlines, occasions });
    } else this.#candidates.drop(head.id, rule.name);
  }

  /** What the rule finds that is still to be told, if the story passes the filters that need no encoder. */
  #occasions(rule: Rule, story: WatchedStory): Occasion[] {
    const isOpen = (finding: Pick<Occasion, 'language'>) =>
      this.#fired.opening(story.head.id, markOf(rule, finding), story.fresh) !== undefined;
    if (!isOpen({})) return [];
    const findings = find(story, rule, this.#around.settings.languages).filter(isOpen);
    if (findings.length === 0 || !passes(story, rule)) return [];
    this.#fired.review(story.head.id, idsOf(story.reports()));
    return findings.filter(isOpen).map((finding) => occasionOf(finding, story));
  }

  async #judgeCandidate({ rule: name, story, headlines, occasions }: Candidate): Promise<void> {
    const rule = this.#around.settings.alerts.find((rule) => rule.name === name);
    if (rule && !this.#fired.isMerged(story.id)) {
      const fits = await this.#meaning.tell((encoder) => isAbout(headlines, rule, encoder));
      if (fits === undefined) return;
      for (const occasion of fits ? occasions : []) {
        this.#fired.review(story.id, occasion.causes);
        this.#fire(rule, story, occasion);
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
    else if (holds) this.#fire(rule, head, occasion);
  }

  #fire(rule: Rule, story: Alerted, occasion: Occasion): void {
    const { settings, reporter } = this.#around;
    const [mark, now] = [markOf(rule, occasion), this.#task.now()];
    const opening = this.#fired.opening(story.id, mark, () => occasion.fresh);
    if (!opening) return;

    // 1. An alert that was spared keeps its id, and is no longer backfill: it is here because of a fresh report.
    const { sparedAs } = opening;
    const isBackfill = occasion.isBackfill && sparedAs === undefined;
    const made = alertEvent(story, rule, { ...occasion, isBackfill }, settings, now);
    const timely = { ...made, id: sparedAs ?? this.#fired.takeId(story.id, mark) };
    const isSent = !isBackfill && !occasion.isDemo;
    const isLate =
      isSent && now - occasion.newsTime > LATE_AFTER + (rule.on === 'blind-spot' ? rule.wait : 0);
    const event = isLate ? asLate(timely, occasion.newsTime) : timely;

    // 2. The articles that caused it are marked.
    const { causes, fresh, firsts, language } = occasion;
    if (isSent) this.#fired.add(story.id, mark, event.id, causes);
    else this.#fired.spare(story.id, mark, event.id, causes, fresh);
    if (language) this.#fired.add(story.id, [rule.name, language.first], UNTOLD, firsts);

    // 3. The topic gets it once, and so does each destination.
    if (sparedAs === undefined) {
      this.#task.emit(topics.alerts, story.id, event);
      this.#task.afterCommit(() => reporter.fired(event.data));
    }
    if (isSent) for (const destination of rule.to) this.#outbox.add(event, destination);
  }
}
