import { articleCount } from '../../../libs/events/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { Storyline } from '../shapes.ts';
import type { Head } from './parts.ts';

/** On each side of a story. */
const LONGEST = 20;

interface Heads {
  /** The head of the story under which an id goes on, if it is still kept. */
  current(id: string): Head | undefined;
}

/** Which stories follow which. */
export class Storylines {
  readonly #sql;
  readonly #heads: Heads;

  constructor(file: SqliteFile, heads: Heads) {
    this.#sql = {
      link: file.prepare('INSERT OR IGNORE INTO sequels VALUES (?, ?)'),
      unlink: file.prepare('DELETE FROM sequels WHERE story = ?'),
      sequels: file.prepare<[string]>(
        `SELECT DISTINCT story, publishers FROM sequels JOIN stories ON id = story
       WHERE earlier IN (SELECT ?1 UNION SELECT id FROM aliases WHERE target = ?1)
       ORDER BY publishers DESC, story LIMIT ${LONGEST}`,
      ),
    };
    this.#heads = heads;
  }

  set(id: string, follows: readonly string[] = []): void {
    this.#sql.unlink.run(id);
    for (const earlier of follows) this.#sql.link.run(id, earlier);
  }

  /** The story among those before and after it, the earliest first. */
  of(story: Head): Storyline {
    const line = new Map([[story.id, story]]);
    this.#extend(line, story, ({ follows = [] }) => follows);
    this.#extend(line, story, ({ id }) => this.#sql.sequels.all(id).map(([sequel]) => sequel));
    const items = [...line.values()].map((head) => {
      const { id, title, openedAt, updatedAt, publishers, status } = head;
      return { id, title, openedAt, updatedAt, publishers, status, articleCount: articleCount(head) };
    });
    return { items: items.sort((a, b) => Date.parse(a.openedAt) - Date.parse(b.openedAt)) };
  }

  /** It goes on only through the most reported story of each step: every link of every link would leave the subject. */
  #extend(line: Map<string, Head>, from: Head, linksOf: (head: Head) => readonly string[]): void {
    const most = line.size + LONGEST;
    for (let at: Head | undefined = from; at; ) {
      const step: Head[] = linksOf(at)
        .flatMap((id) => this.#heads.current(id) ?? [])
        .filter(({ id }) => !line.has(id))
        .sort((a, b) => b.publishers - a.publishers)
        .slice(0, most - line.size);
      for (const head of step) line.set(head.id, head);
      [at] = step;
    }
  }
}
