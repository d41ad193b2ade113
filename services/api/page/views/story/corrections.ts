import { forReader } from '../../../../../libs/news/view/index.ts';
import { get, send, storyPath } from '../../client.ts';
import { field } from '../../components/controls.ts';
import { inLanguage, timeAgo, wordsOf } from '../../components/text.ts';
import { type Child, h, joined } from '../../dom.ts';
import type { FullStory, ListedStory, PartArticle, StoryPage } from '../../shapes.ts';
import { askToChange } from '../../signing-in.ts';
import { Region } from '../../view.ts';
import { counted, languageNames } from '../../wording.ts';

const CANDIDATES = 7;
const LONGEST_QUERY = 300;
const TYPING_PAUSE = 250;

function candidate(story: ListedStory, reader: string): HTMLElement {
  const title = forReader(story.title, reader);
  const facts = [
    counted(story.articleCount, 'article'),
    languageNames(story.languages),
    timeAgo(story.updatedAt),
  ];
  return h(
    'label.candidate',
    h('input', { type: 'radio', name: 'with', value: story.id, required: true }),
    h('span', title && wordsOf(title, reader), h('small', joined(facts))),
  );
}

/** Offers the open stories that are nearest in meaning, and those that the analyst searches or links to. */
export function askToMerge(story: FullStory, reader: string): void {
  const input = h('input', {
    type: 'search',
    dir: 'auto',
    maxlength: LONGEST_QUERY,
    placeholder: 'Words, or a link to the story',
  });
  const ownTitle = [...(forReader(story.title, reader)?.text ?? '')].slice(0, LONGEST_QUERY / 2).join('');

  async function find(): Promise<ListedStory[]> {
    const typed = input.value.trim();
    const [path] = /stories\/[^/?#\s]+/.exec(typed) ?? [];
    if (path) {
      const { articles, ...linked } = await get<FullStory>(path);
      return [{ ...linked, articleCount: articles.length, figureCount: 0, countries: [], sources: [] }];
    }
    const query = new URLSearchParams({
      q: typed || ownTitle.replace(/["“”„«»]/g, ' '),
      status: 'open',
      limit: String(CANDIDATES),
    });
    return (await get<StoryPage>(`stories?${query}`)).items;
  }

  const candidates = new Region(find, (found): Child => {
    const others = found.filter(({ id }) => id !== story.id);
    if (others.length > 0) return others.map((other) => candidate(other, reader));
    return h(
      'p.none',
      input.value ? 'No other open story was found.' : 'No open story is near this one. Search for it.',
    );
  });
  let timer: number | undefined;
  input.addEventListener('input', () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(() => candidates.load(), TYPING_PAUSE);
  });
  void candidates.load();

  void askToChange({
    heading: 'Merge with another story',
    verb: 'Merge',
    content: [
      h(
        'p',
        'The two become one for every reader, and links to either keep working. A merge cannot be undone, but articles can be taken out.',
      ),
      field('Find the other story', input),
      candidates.element,
    ],
    async act(fields) {
      if (!fields.has('with')) throw new Error('Choose the other story first.');
      await send('POST', `${storyPath(story.id)}/merge`, { with: fields.get('with') });
      return 'The merge is on its way. It shows here in a few seconds.';
    },
  });
}

export function askToTakeOut(story: FullStory, { id, title, lang }: PartArticle): void {
  void askToChange({
    heading: 'Take this article out?',
    verb: 'Take out',
    content: [
      h('blockquote', h('span.words', inLanguage(lang), title)),
      h('p', 'It becomes a story of its own, and is never put back unless someone merges the two.'),
    ],
    async act() {
      await send('POST', `${storyPath(story.id)}/detach`, { articleId: id });
      return 'The article is being taken out. It shows here in a few seconds.';
    },
  });
}
