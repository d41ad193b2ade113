import { countWords } from '../../language/text/index.ts';
import type { Sentence } from '../../news/summaries/index.ts';
import { Failure, UsageError } from '../../platform/errors/index.ts';

/** How many of a story's articles a method is given. */
export interface Setup {
  /** As the thesis writes it: `10+0`, `5+5`, `5+5*`. */
  name: string;
  /** In the summary's language, from the first on. */
  own: number;
  /** In the other language, from the last back, so that in a parallel corpus 5+5 repeats no article. */
  foreign: number;
  /** The foreign articles are machine translations of those in the summary's language. */
  translated: boolean;
}

export function parseSetup(written: string): Setup {
  const name = written.toLowerCase().replace(/\s/g, '').replace(/mt$/, '*');
  const [, own, foreign, star] = /^(all|[1-9]\d*)\+(all|[1-9]\d*|0(?!\*))(\*)?$/.exec(name) ?? [];
  if (!own || !foreign) {
    throw new UsageError(`"${written}" is no set-up: expected one such as 10+0, 5+5, 5+5mt or all+all`);
  }
  const count = (text: string) => (text === 'all' ? Infinity : Number(text));
  return { name, own: count(own), foreign: count(foreign), translated: star !== undefined };
}

/** The name of the same set-up without its foreign articles. */
export function withoutForeign(name: string): string {
  return name.replace(/\+.*/, '+0');
}

type Translate = (texts: string[], from: string, to: string) => Promise<string[]>;

type Article = readonly Sentence[];

/** A summary to be made: of one story, in one language. */
export interface Task {
  story: string;
  lang: string;
}

/** The articles of stories by language, in the order in which they were added. */
export class Corpus {
  readonly #stories = new Map<string, Map<string, Article[]>>();
  readonly #translations = new WeakMap<Article, Article>();
  readonly #foreign: readonly string[];
  readonly #translate: Translate | undefined;

  /** A summary's other language is the first of `foreign` that is not its own. */
  constructor(foreign: readonly string[], translate?: Translate) {
    this.#foreign = foreign;
    this.#translate = translate;
  }

  add({ story, lang }: Task, article: Article): void {
    const languages = this.#stories.get(story) ?? new Map<string, Article[]>();
    const articles = languages.get(lang) ?? [];
    articles.push(article);
    this.#stories.set(story, languages.set(lang, articles));
  }

  has(task: Task): boolean {
    return this.#articles(task).length > 0;
  }

  /** What a method is given under a set-up, article by article in order of date. */
  async sentences(task: Task, setup: Setup): Promise<Sentence[]> {
    const own = this.#articles(task).slice(0, setup.own);
    const foreign = setup.foreign > 0 ? await this.#foreignArticles(task, setup) : [];
    return [...own, ...foreign].flat().sort((a, b) => a.published - b.published);
  }

  #articles({ story, lang }: Task): Article[] {
    return this.#stories.get(story)?.get(lang) ?? [];
  }

  async #foreignArticles(task: Task, { name, foreign, translated }: Setup): Promise<Article[]> {
    const lang = this.#foreign.find(
      (other) => other !== task.lang && (translated || this.has({ ...task, lang: other })),
    );
    if (!lang) {
      throw new Failure(
        `${name} needs a language besides ${task.lang} for story ${task.story}, ` +
          `and --with ${this.#foreign.join(',')} gives none`,
      );
    }
    if (!translated) return this.#articles({ ...task, lang }).slice(-foreign);
    const translations: Article[] = [];
    for (const article of this.#articles(task).slice(-foreign)) {
      translations.push(await this.#translation(article, task.lang, lang));
    }
    return translations;
  }

  async #translation(article: Article, from: string, lang: string): Promise<Article> {
    const known = this.#translations.get(article);
    if (known) return known;
    if (!this.#translate) throw new Failure('a set-up with machine translation needs a translator');
    const originals = article.map(({ text }) => text);
    const texts = await this.#translate(originals, from, lang);
    const translation = article.map((sentence, at) => {
      const text = texts[at] ?? '';
      const articleId = `${sentence.articleId} in ${lang}`;
      return { ...sentence, text, lang, articleId, words: countWords(text, lang) };
    });
    this.#translations.set(article, translation);
    return translation;
  }
}
