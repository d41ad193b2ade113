import { Disclosure, FirstFew, Section } from '../../components/controls.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { ExternalLink, inLanguage, joined, LanguageTag, Translation } from '../../components/text.tsx';
import type { FullStory, PartArticle } from '../../shapes.ts';
import { counted, countryName, dateAndTime } from '../../wording.ts';
import { TakeOut } from './corrections.tsx';
import { MergeLine } from './trail.tsx';

const ARTICLES_SHOWN = 15;

function whyHere({ reason: { how, match } }: PartArticle): string {
  const likelihood = match && `${Math.min(99, Math.round(match.probability * 100))}% match`;
  if (how === 'regrouped') return ['moved here from another story', likelihood ?? []].flat().join(', ');
  if (likelihood) return likelihood;
  return {
    opened: 'opened the story',
    joined: '',
    merged: 'merged in by an analyst',
    moved: 'moved here by an analyst',
  }[how];
}

function Article({ story, article }: { story: FullStory; article: FullStory['articles'][number] }) {
  const { title, lang, url, source, country, published, reason } = article;
  const original = reason.copyOf ? story.articles.find(({ id }) => id === reason.copyOf) : undefined;
  const facts = [
    source && <bdi>{source}</bdi>,
    country && countryName(country),
    dateAndTime(published),
    whyHere(article),
    reason.copyOf && ['a copy of ', <bdi>{original?.source ?? 'another'}</bdi>],
  ];
  return (
    <div class="article">
      <LanguageTag lang={lang} />
      <div>
        <p class="words" {...inLanguage(lang)}>
          <ExternalLink url={url}>{title || 'Untitled'}</ExternalLink>
        </p>
        <Translation of={article} />
        <small>{joined(facts)}</small>
      </div>
      {story.status === 'open' && story.articles.length > 1 && (
        <ChangeButton
          class="plain"
          aria-label={`Take out: ${title}`}
          asks={<TakeOut story={story} article={article} />}
        >
          Take out
        </ChangeButton>
      )}
    </div>
  );
}

/** The latest first, each with why it is here, and the means to say that it should not be. */
export function Articles({ story }: { story: FullStory }) {
  const merges = story.merges.filter(({ byAnalyst }) => !byAnalyst);
  const summary = (
    <summary class="more">{counted(merges.length, 'story was', 'stories were')} merged in</summary>
  );
  return (
    <Section heading="Articles">
      <FirstFew name="articles" items={story.articles.toReversed()} count={ARTICLES_SHOWN}>
        {(article) => <Article key={article.id} story={story} article={article} />}
      </FirstFew>
      {merges.length > 0 && (
        <Disclosure name="merges" summary={summary}>
          {() => merges.map((merge) => <MergeLine key={merge.id} story={story} merge={merge} />)}
        </Disclosure>
      )}
    </Section>
  );
}
