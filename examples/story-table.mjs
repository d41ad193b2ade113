// A table of the current stories, which takes their revisions in any order between stories, and twice.

/** @typedef {import('crosswire').Story} Story */

export class StoryTable {
  /** @type {Map<string, Story & { articleIds: Set<string> }>} */
  #latest = new Map();

  /** @param {Story} story An event's `data`, or a row of `crosswire stories --json`. */
  take(story) {
    const known = this.#latest.get(story.id);
    if (known && known.revision >= story.revision) return;
    // Splits and moves take articles away. A trimmed event lists only some, but its changes are whole.
    const kept = story.trimmed ? [...(known?.articleIds ?? []), ...story.changes.articlesAdded] : [];
    const articleIds = new Set([...kept, ...story.articles.map(({ id }) => id)]);
    for (const id of story.trimmed ? story.changes.articlesRemoved : []) articleIds.delete(id);
    this.#latest.set(story.id, { ...story, articles: [], claims: [], articleIds });
  }

  /** The open stories. Either side of a merge may be heard of first. */
  current() {
    const all = [...this.#latest.values()];
    const absorbed = new Set(all.flatMap(({ mergedFrom }) => mergedFrom));
    return all.filter(({ id, status }) => status === 'open' && !absorbed.has(id));
  }

  /**
   * The story that an id stands for now. After an undo, `mergedFrom` knows better than `mergedInto`.
   * @param {string} id
   * @returns {Story | undefined}
   */
  find(id) {
    for (const story of this.#latest.values())
      if (story.status !== 'merged' && story.mergedFrom.includes(id)) return story;
    const story = this.#latest.get(id);
    return story?.mergedInto ? this.find(story.mergedInto) : story;
  }
}
