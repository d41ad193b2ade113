import { type AlertEvent, fingerprint, topics } from '../../libs/events/index.ts';
import type { Task } from '../../libs/stream/index.ts';
import { type Alerted, type Audience, alertEvent, markOf, type Occasion, occasionOf } from './alert.ts';
import { type FiredRules, type Mark, UNTOLD } from './fired-rules.ts';
import { asLate, LATE_AFTER } from './late.ts';
import type { Outbox } from './outbox/outbox.ts';
import type { Reporter } from './reporter.ts';
import { developments } from './rules/follow-ups.ts';
import type { Rule } from './rules/settings.ts';
import type { LastHead, WatchedStory } from './story.ts';

interface Parts {
  settings: Audience;
  reporter: Reporter;
  fired: FiredRules;
  outbox: Outbox;
}

/** Turns what rules have found into alerts: on the topic, in the outbox, and marked as fired. */
export class Firing {
  readonly #task: Task;
  readonly #parts: Parts;

  constructor(task: Task, parts: Parts) {
    this.#task = task;
    this.#parts = parts;
  }

  fire(rule: Rule, story: Alerted, occasion: Occasion): void {
    const { settings, fired } = this.#parts;
    const mark = markOf(rule, occasion);
    const opening = fired.opening(story.id, mark, () => occasion.fresh);
    if (!opening) return;

    // 1. An alert that was spared keeps its id, and is no longer backfill: it is here because of a fresh report.
    const { sparedAs } = opening;
    const isBackfill = occasion.isBackfill && sparedAs === undefined;
    const isSent = !isBackfill && !occasion.isDemo;
    const made = alertEvent(story, rule, { ...occasion, isBackfill }, settings, this.#task.now());
    const event = { ...made, id: sparedAs ?? fired.takeId(story.id, mark) };

    // 2. The articles that caused it are marked.
    const { causes, fresh, firsts, language } = occasion;
    if (isSent) fired.add(story.id, mark, event.id, causes);
    else fired.spare(story.id, mark, event.id, causes, fresh);
    if (language) fired.add(story.id, [rule.name, language.first], UNTOLD, firsts);

    // 3. The topic gets it once, and so does each destination.
    const allowed = LATE_AFTER + (rule.on === 'blind-spot' ? rule.wait : 0);
    const isLate = isSent && this.#task.now() - occasion.newsTime > allowed;
    this.#tell(rule, isLate ? asLate(event, occasion.newsTime) : event, {
      isSent,
      isNew: sparedAs === undefined,
    });
  }

  /** To be called before the rule is held against the revision: what a first alert tells needs no follow-up. */
  followUp(rule: Rule, story: WatchedStory, last: LastHead | undefined): void {
    const { settings, fired } = this.#parts;
    const { head } = story;
    for (const { followUp, ...finding } of developments(story, last, rule.followUps)) {
      const { kind, detail } = followUp;
      fired.review(head.id, story.reports());
      const parent = kind === 'split' ? head.splitFrom : undefined;
      const first = fired.alertOf(head.id, rule.name) ?? (parent && fired.alertOf(parent, rule.name));
      if (!first) continue;
      const occasion = occasionOf(finding, story);
      const id = fingerprint(head.id, rule.name, kind, detail, String(head.revision));
      if (kind === 'figure') {
        // A value may go and come back, or come again with a merge.
        const mark: Mark = [`${kind}/${rule.name}`, detail];
        if (!fired.opening(head.id, mark, () => [])) continue;
        fired.add(head.id, mark, id, occasion.causes);
      }
      // Destinations that never got the first alert would not know what this is about.
      const isBackfill = occasion.isBackfill || (first.isSpared && !occasion.isDemo);
      const made = alertEvent(head, rule, { ...occasion, isBackfill }, settings, this.#task.now());
      const event = { ...made, id, data: { ...made.data, followUp: { kind, of: first.id } } };
      const isSent = !isBackfill && !occasion.isDemo;
      // A merge or a split is new when it is made, however old its articles are.
      const isLate = isSent && kind === 'figure' && this.#task.now() - occasion.newsTime > LATE_AFTER;
      this.#tell(rule, isLate ? asLate(event, occasion.newsTime) : event, { isSent, isNew: true });
    }
  }

  #tell(rule: Rule, event: AlertEvent, { isSent, isNew }: { isSent: boolean; isNew: boolean }): void {
    const { reporter, outbox } = this.#parts;
    if (isNew) {
      this.#task.emit(topics.alerts, event.data.storyId, event);
      this.#task.afterCommit(() => reporter.fired(event.data));
    }
    if (isSent) for (const destination of rule.to) outbox.add(event, destination);
  }
}
