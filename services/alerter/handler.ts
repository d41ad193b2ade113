import type { EncoderSource } from '../../libs/encoder/index.ts';
import { Failure } from '../../libs/errors/index.ts';
import { partKey, type StoryPart, storyOfPart, topics } from '../../libs/events/index.ts';
import { type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import { type Audience, alertEvent } from './alert.ts';
import { deliver } from './destinations/courier.ts';
import { Ledger } from './ledger.ts';
import { Outbox } from './outbox.ts';
import type { Reporter } from './reporter.ts';
import { FeedWatch } from './rules/feed-watch.ts';
import { passes } from './rules/filters.ts';
import type { NearStories } from './rules/near-stories.ts';
import type { Rule } from './rules/settings.ts';
import { type Suspicion, Suspicions } from './rules/suspicions.ts';
import { type Finding, find } from './rules/triggers.ts';
import type { AlerterSettings } from './settings.ts';
import type { Head, WatchedStory } from './story.ts';
import { WatchedStories } from './watched-stories.ts';

export interface Surroundings {
  settings: AlerterSettings & Audience;
  encoder: EncoderSource;
  near: NearStories;
  reporter: Reporter;
}

/** Holds each revision of each story against the rules. */
export class AlerterHandler implements Handler {
  readonly #task: Task;
  readonly #around: Surroundings;
  readonly #stories: WatchedStories;
  readonly #ledger: Ledger;
  readonly #suspicions: Suspicions;
  readonly #feeds: FeedWatch;
  readonly #outbox: Outbox;

  constructor(task: Task, around: Surroundings) {
    this.#task = task;
    this.#around = around;
    this.#stories = new WatchedStories(task.state);
    this.#ledger = new Ledger(task.state);
    this.#suspicions = new Suspicions(task);
    this.#feeds = new FeedWatch(task.state);
    this.#outbox = new Outbox(task, around.settings.delivery.giveUpAfter, around.reporter);
  }

  async handle(inputs: readonly Input[]): Promise<void> {
    for (const input of inputs) {
      if (isFrom(deliver, input)) this.#outbox.settle(input);
      else if (isFrom(topics.feedStatus, input)) this.#feeds.record(input.key ?? '', input.value);
      else if (isFrom(topics.storyParts, input)) await this.#takePart(input.key ?? '', input.value);
    }
  }

  async tick(): Promise<void> {
    for (const suspicion of this.#suspicions.takeDue()) {
      // A tick has no record to send to `dead-letters`, and one story's bug must not stop every alert.
      await this.#judge(suspicion).catch((error) => {
        if (error instanceof Failure) throw error;
        this.#task.afterCommit(() => this.#around.reporter.notJudged(suspicion.head.id, error));
      });
    }
  }

  async #takePart(key: string, part: StoryPart | null): Promise<void> {
    const storyId = storyOfPart(key);
    const articles = partKey(storyId, 'article');
    if (part?.kind === 'article') this.#stories.add(storyId, part.article);
    else if (part?.kind === 'head') await this.#takeRevision(part.story, part.at);
    else if (key.startsWith(articles)) this.#stories.remove(storyId, key.slice(articles.length));
    else if (key === partKey(storyId, 'head')) this.#ledger.forget(storyId);
  }

  async #takeRevision(head: Head, eventTime: string | undefined): Promise<void> {
    const rules = this.#around.settings.alerts;
    for (const absorbed of head.mergedFrom) this.#ledger.merge(absorbed, head.id);
    if (head.mergedInto) this.#ledger.merge(head.id, head.mergedInto);
    this.#suspicions.advance(head, eventTime);
    if (head.status === 'merged' || this.#ledger.isMerged(head.id)) {
      for (const { name } of rules) this.#suspicions.drop(name, head.id);
    } else {
      // A story's last revision may be the first that is seen of it, as the topic keeps only the latest.
      const story = this.#stories.view(head);
      for (const rule of rules) await this.#apply(rule, story);
    }
    if (head.status !== 'open') this.#stories.drop(head.id);
  }

  async #apply(rule: Rule, story: WatchedStory): Promise<void> {
    const findings = await this.#unfired(rule, story);
    if (rule.on !== 'blind-spot') for (const finding of findings) this.#fire(rule, story.head, finding);
    else if (findings.length > 0 && story.head.status === 'open')
      this.#suspicions.raise(rule.name, story.head, rule.wait);
    else this.#suspicions.drop(rule.name, story.head.id);
  }

  async #unfired(rule: Rule, story: WatchedStory): Promise<Finding[]> {
    const { settings, encoder } = this.#around;
    const { id } = story.head;
    if (this.#ledger.has(id, [rule.name])) return [];
    const findings = find(story, rule, settings.languages).filter(
      ({ language }) => !language || !this.#ledger.has(id, [rule.name, language.joined]),
    );
    return findings.length > 0 && (await passes(story, rule, encoder())) ? findings : [];
  }

  /** A blind spot is a claim of absence, so it fires only if the readers' languages could have been heard. */
  async #judge(suspicion: Suspicion): Promise<void> {
    const { settings, near } = this.#around;
    const rule = settings.alerts.find(({ name, on }) => name === suspicion.rule && on === 'blind-spot');
    if (!rule || this.#ledger.isMerged(suspicion.head.id)) return;
    const story = this.#stories.view(suspicion.head);
    const [finding] = await this.#unfired(rule, story);
    if (!finding) return;

    const encoder = this.#around.encoder();
    const isLive = finding.causes.some(({ backfill }) => !backfill);
    const isDeaf = isLive && settings.languages.some((lang) => this.#feeds.isDown(lang, this.#task.now()));
    if (!encoder || isDeaf) return this.#suspicions.postpone(suspicion, rule.wait);

    const ours = this.#stories.reportsIn(settings.languages);
    if (!(await near.anyNear(story.reports(), ours, encoder))) this.#fire(rule, story.head, finding);
  }

  #fire(rule: Rule, head: Head, finding: Finding): void {
    const { settings, reporter } = this.#around;
    const { language } = finding;
    if (!language) this.#ledger.add(head.id, [rule.name]);
    else for (const lang of [language.first, language.joined]) this.#ledger.add(head.id, [rule.name, lang]);

    const event = alertEvent(head, rule, finding, settings, this.#task.now());
    this.#task.emit(topics.alerts, head.id, event);
    this.#task.afterCommit(() => reporter.fired(event.data));
    if (!event.data.backfill) for (const destination of rule.to) this.#outbox.add(event, destination);
  }
}
