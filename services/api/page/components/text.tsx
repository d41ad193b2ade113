import type { ComponentChildren } from 'preact';
import { forReader, webAddress } from '../../../../libs/news/view/index.ts';
import { storyPath } from '../client.ts';
import type { Quote, Relative } from '../shapes.ts';
import { clock } from '../state/live.ts';
import { reader } from '../state/monitor.ts';
import { ago, dateAndTime, languageName } from '../wording.ts';

/** A headline in one of these may begin with a Latin name, from which a browser would guess wrong. */
const RIGHT_TO_LEFT = new Set(['ar', 'ckb', 'dv', 'fa', 'he', 'ps', 'sd', 'ug', 'ur', 'yi']);

/** The attributes that give a text its direction, fonts and line breaks. */
export function inLanguage(lang: string): { lang: string; dir: 'rtl' | 'auto' } {
  return { lang, dir: RIGHT_TO_LEFT.has(lang) ? 'rtl' : 'auto' };
}

/** The items that there are, with a separator between each two. */
export function joined(items: readonly ComponentChildren[], separator = ' · '): ComponentChildren[] {
  return items.filter(Boolean).flatMap((item, index) => (index > 0 ? [separator, item] : [item]));
}

/** The first few of some names from feeds, each in its own direction. */
export function Names({ names, most = Infinity }: { names: readonly string[]; most?: number }) {
  const shown = names.slice(0, most).map((name) => <bdi key={name}>{name}</bdi>);
  return (
    <>
      {joined(shown, ', ')}
      {names.length > most && ' and others'}
    </>
  );
}

/** A link out, if the address is of the web. */
export function ExternalLink({ url, children }: { url: string | undefined; children: ComponentChildren }) {
  const href = webAddress(url);
  if (!href) return <span>{children}</span>;
  return (
    <a class="outward" href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export function Source({ of: { source, url } }: { of: Pick<Quote, 'source' | 'url'> }) {
  return (
    <ExternalLink url={url}>
      <bdi>{source || 'Unnamed source'}</bdi>
    </ExternalLink>
  );
}

export function Translation({ of }: { of: Pick<Quote, 'translations'> }) {
  const translation = of.translations?.[reader.value];
  if (!translation) return null;
  return (
    <span class="translation" {...inLanguage(reader.value)}>
      {translation} <small {...inLanguage('en')}>machine translation</small>
    </span>
  );
}

/** A quote's words. A translation stands beside them and says what it is, and never takes their place. */
export function Words({ of }: { of: Pick<Quote, 'text' | 'lang' | 'translations'> }) {
  return (
    <>
      <span class="words" {...inLanguage(of.lang)}>
        {of.text}
      </span>
      <Translation of={of} />
    </>
  );
}

export function Quoted({ quote, notes = [] }: { quote: Quote; notes?: ComponentChildren[] }) {
  const language = quote.lang !== reader.value && languageName(quote.lang);
  return (
    <blockquote>
      <Words of={quote} />
      <cite>{joined([<Source of={quote} />, language, ...notes])}</cite>
    </blockquote>
  );
}

/** A story's title as a link. The keys stop at one that `isStop`, and one that `isAside` opens a tab. */
export function StoryLink({
  story,
  isStop,
  isAside,
}: {
  story: Relative;
  isStop?: boolean;
  isAside?: boolean;
}) {
  const title = forReader(story.title, reader.value);
  return (
    <a
      class="title"
      href={`/${storyPath(story.id)}`}
      data-stop={isStop}
      target={isAside ? '_blank' : undefined}
    >
      {title ? <Words of={title} /> : story.id}
    </a>
  );
}

type TagState = 'carries' | 'lacks' | 'unchecked' | 'mine' | 'plain';

export function LanguageTag({ lang, state = 'plain' }: { lang: string; state?: TagState }) {
  const name = languageName(lang);
  const title = {
    carries: `Reported in ${name}`,
    lacks: `Not found in ${name}`,
    unchecked: `${name}: cannot tell`,
    mine: name,
    plain: name,
  }[state];
  return (
    <span class="tag" role="img" title={title} aria-label={title} data-state={state}>
      {lang}
    </span>
  );
}

export function LanguageTags(props: { languages: readonly string[]; stateOf?(lang: string): TagState }) {
  return (
    <span class="tags">
      {props.languages.map((lang) => (
        <LanguageTag key={lang} lang={lang} state={props.stateOf?.(lang)} />
      ))}
    </span>
  );
}

export function TimeAgo({ time }: { time: string }) {
  return (
    <time dateTime={time} title={dateAndTime(time)}>
      {ago(time, Math.max(clock.value, Date.now()))}
    </time>
  );
}
