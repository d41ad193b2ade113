import {
  type Assignment,
  type CompleteArticle,
  type Forget,
  fingerprint,
  type JoinReason,
  type Reading,
  type SplitCause,
  toTime,
} from '../../events/index.ts';
import type { State, Table } from '../../stream/state/index.ts';
import { KnownIds } from './known-ids.ts';
import { type Member, Members } from './members.ts';
import { type Bounds, mostDispensable, OpenStories, SAMPLE_SIZE, Story } from './open/index.ts';
import type { Progress } from './progress.ts';
import { credit } from './publishers.ts';
import type { Sketch } from './sketch.ts';
import { makeSketch, type Sketchable } from './sketcher.ts';
import type { Space } from './space.ts';
import { Storylines } from './storylines/storylines.ts';

type Newcomer = Omit<Member, 'publisher'>;
type Decision<Kind = Assignment> = Kind extends unknown ? Omit<Kind, 'storyId' | 'at'> : never;

const expiryOf = ({ imported }: Story) => (imported ? undefined : true);

/** Who is in which story. It carries out decisions, keeps the tables in step, and announces each change. */
export class Membership {
  readonly stories: OpenStories;
  readonly members: Members;
  readonly knownIds: KnownIds;
  readonly storylines: Storylines;
  /** For each open story, the stories that have merged into it. */
  readonly #ancestors: Table<string[]>;
  readonly #progress: Progress;
  readonly #space: Space | undefined;
  readonly #emit: (assignment: Assignment) => void;

  constructor(
    state: State,
    progress: Progress,
    space: Space | undefined,
    bounds: Bounds,
    emit: (made: Assignment) => void,
  ) {
    this.members = new Members(state);
    this.knownIds = new KnownIds(state);
    this.stories = new OpenStories(state, bounds, (id) => this.knownIds.resolve(id));
    this.storylines = new Storylines(state, space?.encoder);
    this.#ancestors = state.table('cluster-ancestors');
    this.#progress = progress;
    this.#space = space;
    this.#emit = emit;
  }

  /** Undefined once its story has closed. */
  find(articleId: string): { story: Story; member: Member } | undefined {
    const sighting = this.knownIds.find(articleId);
    const story = sighting && this.stories.get(sighting.storyId);
    const member = story && this.members.get(story.id, sighting.number);
    return member && { story, member };
  }

  sketch(sketchable: Sketchable, reading?: Reading): Sketch {
    return makeSketch(
      sketchable,
      this.#progress.nextSerial(),
      this.stories.frequencies,
      this.#space,
      reading,
    );
  }

  /** Puts an article into a story, or without one into a new story. */
  admit(newcomer: Newcomer, sketch: Sketch, into?: Story, cause?: SplitCause): Story {
    const { article, number, time, reason } = newcomer;
    const origin = [article.id, String(number), reason.from ? String(sketch.serial) : ''];
    const story = into ?? new Story(fingerprint(...origin).slice(0, 16), number);
    if (!into && reason.from) this.#announce(story, { kind: 'split', from: reason.from, cause });
    story.size++;
    if (article.import !== undefined) story.imported = true;
    story.first = Math.min(story.first, time);
    story.last = Math.max(story.last, time);
    story.grewAt = Math.max(story.last, this.#progress.eventTime);
    story.grewAfter = this.#progress.articles;
    this.#publish(story, this.#credited(newcomer, sketch, story));
    this.stories.save(story, sketch);
    return story;
  }

  /** Takes an article's new content or vectors. */
  update(story: Story, member: Member): void {
    this.#publish(story, this.#credited(member, this.resketch(story, member), story));
  }

  /** Makes an article's sketch again. */
  resketch(story: Story, member: Member): Sketch {
    this.stories.dropSketch(story, member.article.id);
    const sketch = this.sketch(member);
    this.stories.save(story, sketch);
    return sketch;
  }

  /** Chooses a story's sample anew, and makes its sketches. */
  redraw(story: Story): void {
    const sample: { lang: string; number: number }[] = [];
    for (const { article, number } of this.members.of(story.id)) {
      if (sample.push({ lang: article.lang, number }) > SAMPLE_SIZE)
        sample.splice(sample.indexOf(mostDispensable(sample)), 1);
    }
    this.stories.dropSample(story);
    for (const { number } of sample)
      this.stories.save(story, this.sketch(this.members.get(story.id, number) as Member));
  }

  /** Makes one story of two. The larger keeps its id, or of equals the older. */
  merge(a: Story, b: Story, match?: JoinReason['match']): Story {
    const [survivor, other] = (a.size - b.size || b.number - a.number) >= 0 ? [a, b] : [b, a];
    this.#announce(other, { kind: 'merged', into: survivor.id, expires: expiryOf(other) });
    this.#announce(survivor, { kind: 'absorbed', from: this.#inherit(survivor, other) });
    const heirs = new Map<string, string>();
    for (const member of this.members.of(other.id)) {
      const { article, publisher, reason } = member;
      const sketch = this.stories.sample(other).find(({ articleId }) => articleId === article.id);
      let moved: Member = {
        ...member,
        reason: { how: 'merged', from: other.id, match, copyOf: reason.copyOf },
      };
      if (reason.copyOf) moved.publisher = heirs.get(reason.copyOf) ?? publisher;
      else if (sketch) moved = this.#credited(moved, sketch, survivor, publisher);
      heirs.set(article.id, moved.publisher);
      this.members.delete(other.id, member);
      this.knownIds.move(article.id, survivor.id);
      this.#publish(survivor, moved);
    }
    this.knownIds.redirect(other.id, survivor.id, this.#progress.arrivalTime.latest);
    survivor.apart = [...new Set([...survivor.apart, ...other.apart])];
    if (!match) survivor.pinned = true;
    this.stories.absorb(survivor, other);
    this.storylines.drop(other.id);
    return survivor;
  }

  /** Looks for the stories that one which has grown follows from. */
  link(story: Story): void {
    const { id, size, first, imported } = story;
    const arrived = imported ? undefined : this.#progress.arrivalTime.latest;
    const stories = this.storylines.link({
      id,
      size,
      first,
      arrived,
      profile: () => this.stories.profile(story),
    });
    if (stories) this.#announce(story, { kind: 'follows', stories });
  }

  /**
   * Moves articles to a story of their own, which never merges back by itself. If a merged story brought them, its id
   * leads to the new one from now on: it has ended for subscribers, and cannot go on itself.
   */
  detach(story: Story, members: readonly Member[], mergedId?: string): void {
    const leaving = members.map((member) => ({ ...member, barred: [...(member.barred ?? []), story.id] }));
    story.pinned = true;
    const own = this.move(story, leaving, { how: 'moved', cause: mergedId ? 'undo' : 'take-out' });
    const apart = [...new Set(leaving.flatMap(({ barred }) => barred))];
    this.stories.save(Object.assign(own, { apart, pinned: true }));
    if (mergedId) this.#bequeath(mergedId, story, own);
  }

  /** Moves some of a story's articles into another, or without one into a new story, and gives that. */
  move(
    story: Story,
    members: readonly Member[],
    { cause, ...why }: Pick<JoinReason, 'how' | 'match'> & { cause?: SplitCause },
    into?: Story,
  ): Story {
    for (const member of members) {
      this.members.delete(story.id, member);
      this.stories.dropSketch(story, member.article.id);
      story.size--;
      this.#announce(story, { kind: 'removed', articleId: member.article.id });
    }
    let other = into;
    for (const member of members) {
      other = this.admit(
        { ...member, reason: { ...why, from: story.id } },
        this.sketch(member),
        other,
        cause,
      );
      this.knownIds.move(member.article.id, other.id);
      other.imported ??= member.article.backfill ? story.imported : undefined;
    }
    this.stories.save(other as Story);
    this.#refill(story);
    return other as Story;
  }

  close(story: Story, early?: true): void {
    this.#dissolve(story);
    this.#announce(story, { kind: 'closed', expires: expiryOf(story), early });
  }

  /** Passes on the new content of an article whose story has closed. */
  correct(storyId: string, article: CompleteArticle): void {
    this.#announce({ id: storyId }, { kind: 'corrected', article });
  }

  /** Removes a story, open or not, and the memory of its articles. */
  forget({ storyId, articleIds, more }: Forget): void {
    for (const articleId of articleIds) this.knownIds.erase(articleId, storyId);
    const story = this.stories.get(storyId);
    if (story) {
      for (const { article } of this.members.of(storyId)) this.knownIds.erase(article.id, storyId);
      this.#dissolve(story);
    }
    this.storylines.drop(storyId);
    if (!more) this.#announce({ id: storyId }, { kind: 'forgotten' });
  }

  /** Makes up a sample that has lost articles from those outside it. */
  #refill(story: Story): void {
    this.stories.save(story);
    for (const member of this.members.of(story.id)) {
      if (story.serials.length >= Math.min(story.size, SAMPLE_SIZE)) break;
      if (!this.stories.sample(story).some(({ articleId }) => articleId === member.article.id))
        this.resketch(story, member);
    }
  }

  #dissolve(story: Story): void {
    for (const member of this.members.of(story.id)) this.members.delete(story.id, member);
    this.stories.delete(story);
    this.#ancestors.delete(story.id);
  }

  /** Notes, and gives, the ids that the survivor of a merge takes over. */
  #inherit(survivor: Story, other: Story): string[] {
    const ids = [other.id, ...(this.#ancestors.get(other.id) ?? [])];
    this.#ancestors.set(survivor.id, [...(this.#ancestors.get(survivor.id) ?? []), ...ids]);
    this.#ancestors.delete(other.id);
    return ids;
  }

  /** Passes the id of a merged story, and of those that had merged into it, to another. */
  #bequeath(mergedId: string, story: Story, heir: Story): void {
    const all = this.#ancestors.get(story.id) ?? [];
    const ids = [...new Set([mergedId, ...all.filter((id) => this.knownIds.leadsThrough(id, mergedId))])];
    this.#ancestors.set(
      story.id,
      all.filter((id) => !ids.includes(id)),
    );
    this.#ancestors.set(heir.id, ids);
    this.knownIds.redirect(mergedId, heir.id, this.#progress.arrivalTime.latest);
    this.#announce(story, { kind: 'released', ids });
    this.#announce(heir, { kind: 'absorbed', from: ids });
  }

  #credited(member: Newcomer, sketch: Sketch, story: Story, before?: string): Member {
    const memberOf = (articleId: string) => this.find(articleId)?.member;
    const { publisher, copyOf } = credit(member.article, sketch, this.stories.sample(story), memberOf);
    const unchanged = before !== undefined && publisher === sketch.outlet.name && !copyOf;
    const { article, vectors, time, number, barred } = member;
    const { how, from, match } = member.reason;
    const reason = { how, from, match, copyOf };
    return { article, vectors, time, number, barred, publisher: unchanged ? before : publisher, reason };
  }

  #publish(story: Story, member: Member): void {
    const { article, vectors, publisher, reason } = member;
    this.members.set(story.id, member);
    this.#announce(story, { kind: 'article', article, vectors, publisher, reason });
  }

  #announce(story: Pick<Story, 'id'>, decision: Decision): void {
    const { eventTime } = this.#progress;
    this.#emit({ storyId: story.id, at: eventTime ? toTime(eventTime) : undefined, ...decision });
  }
}
