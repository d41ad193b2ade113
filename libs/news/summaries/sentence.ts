/** A sentence of a story that may be quoted. */
export interface Sentence {
  text: string;
  lang: string;
  articleId: string;
  /** 0 for the title, then 1, 2, ... through the text. */
  position: number;
  /** Its length against the word budget. */
  words: number;
  /** Its article's date, in milliseconds. */
  published: number;
  /** Equal for articles that are not independent. */
  publisher: string;
}

/** A sentence that the summary may quote. */
export interface Candidate {
  sentence: Sentence;
  /** The sentence as its article has it, preamble and all. */
  original: Sentence;
  /** It is the first that its article offers, and so sets its own scene. */
  opens: boolean;
  /** Its article is more than a teaser. */
  ofFullText?: boolean;
  /** It is quoted only straight after this one. */
  after?: Candidate;
  /** The sentences whose figures it revises. It takes over their claim to a place. */
  replaces?: Sentence[];
}
