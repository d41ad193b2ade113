import type { BriefedStory, Briefing, BriefingPart, BriefingSection, Quote } from '../../events/index.ts';
import { counted } from '../../platform/display/index.ts';
import type { Block, Piece } from '../../platform/documents/index.ts';
import { languageName, languageNames } from '../view/index.ts';

/** More are counted, and not named. */
const NAMED_LANGUAGES = 3;
const NAMED_WATCHES = 20;

export function storiesIn({ sections }: Briefing): BriefedStory[] {
  return sections.flatMap(({ stories }) => stories);
}

export function briefingTitle({ until, timeZone }: Briefing): string {
  return `Briefing, ${new Date(until).toLocaleDateString('en-GB', { dateStyle: 'full', timeZone }).replace(',', '')}`;
}

/** Where there is room for one text alone. */
export function titleOf({ title }: BriefedStory, { reader }: Briefing): string {
  const translation = title.translations?.[reader];
  return translation === undefined ? title.text : `${translation} (machine translation)`;
}

function spanOf({ since, until, timeZone }: Briefing): string {
  const day = { weekday: 'short', day: 'numeric', month: 'short' } as const;
  const format = new Intl.DateTimeFormat('en-GB', { ...day, hour: '2-digit', minute: '2-digit', timeZone });
  const [from, to] = [since, until].map((time) => format.format(new Date(time)).replaceAll(',', ''));
  return `From ${from} to ${to}, ${timeZone === 'UTC' ? timeZone : `${timeZone.replaceAll('_', ' ')} time`}.`;
}

function headingOf(part: BriefingPart, { readers }: Briefing): string {
  const missed = `Not in your ${languageNames(readers)} feeds`;
  return { new: 'New', changed: 'What changed', missed, disputed: 'Figures in dispute' }[part];
}

const sourceOf = ({ source, url }: Quote): Piece => ({ text: source || 'source', link: url });

function creditOf(quote: Quote, { reader }: Briefing): Piece[] {
  return quote.lang === reader ? [sourceOf(quote)] : [sourceOf(quote), `, ${languageName(quote.lang)}`];
}

const verbatim = ({ text, lang }: Quote): Piece[] => ['“', { text, lang }, '”'];

function quoteBlock(label: Piece[], quote: Quote, briefing: Briefing): Block {
  const translation = quote.translations?.[briefing.reader];
  const credit = ['— ', ...creditOf(quote, briefing)];
  if (translation === undefined)
    return { kind: 'item', pieces: [...label, ...verbatim(quote)], aside: credit };
  return {
    kind: 'item',
    pieces: [...label, '“', { text: translation, lang: briefing.reader }, '”'],
    aside: ['(machine translation of ', ...verbatim(quote), ') ', ...credit],
  };
}

function reachOf({ part, publishers, languages, added }: BriefedStory): string {
  const named = (list: string[]) =>
    list.length > NAMED_LANGUAGES ? counted(list.length, 'language') : languageNames(list);
  const all = `${counted(publishers, 'publisher')} in ${named(languages)}`;
  if (part !== 'changed') return all;
  const joined = added.languages.length > 0 ? `, new in ${named(added.languages)}` : '';
  return `${counted(added.articles, 'new report')}${joined}; now ${all}`;
}

function figureBlock({ kind, values }: NonNullable<BriefedStory['figure']>, briefing: Briefing): Block {
  const listed = values.flatMap(({ figure, quote }, at): Piece[] => [
    at === 0 ? '' : kind === 'revised' ? ', then ' : ' or ',
    { text: figure, lang: quote.lang },
    ...(at < values.length - 1 ? [' (', sourceOf(quote), ')'] : []),
  ]);
  const label = kind === 'revised' ? 'Figure revised: ' : 'Figures differ: ';
  return quoteBlock([label, ...listed, ', in '], (values.at(-1) as { quote: Quote }).quote, briefing);
}

function storyBlocks(story: BriefedStory, briefing: Briefing): Block[] {
  const { title, link, quotes, elsewhere, figure } = story;
  const { reader, readers } = briefing;
  const translation = title.translations?.[reader];
  const lead: Block = {
    kind: 'lead',
    pieces: [{ text: translation ?? title.text, lang: translation ? reader : title.lang, link }],
    aside: [
      ...(translation ? ['Machine translation of ', ...verbatim(title), ' — '] : []),
      ...creditOf(title, briefing),
      ` · ${reachOf(story)}`,
    ],
  };
  return [
    lead,
    ...quotes.map((quote) => quoteBlock([], quote, briefing)),
    ...(figure ? [figureBlock(figure, briefing)] : []),
    ...(elsewhere
      ? [quoteBlock([`Not in the ${languageNames(readers)} reports: `], elsewhere, briefing)]
      : []),
  ];
}

function sectionBlocks({ watch, total, stories }: BriefingSection, briefing: Briefing): Block[] {
  const name = watch ?? (briefing.sections.length > 1 ? 'Other news' : 'The news');
  const count = total > stories.length ? `${stories.length} of ` : '';
  return [
    { kind: 'heading', pieces: [name], aside: [`(${count}${counted(total, 'story', 'stories')})`] },
    ...stories.flatMap((story, at): Block[] => [
      ...(story.part === stories[at - 1]?.part
        ? []
        : [{ kind: 'subheading' as const, pieces: [headingOf(story.part, briefing)] }]),
      ...storyBlocks(story, briefing),
    ]),
  ];
}

function watchNote(label: string, names: readonly string[]): string[] {
  const more = names.length > NAMED_WATCHES ? `, and ${names.length - NAMED_WATCHES} more` : '';
  return names.length > 0 ? [`${label}: ${names.slice(0, NAMED_WATCHES).join(', ')}${more}.`] : [];
}

/** The briefing for a person to read. */
export function briefingBlocks(briefing: Briefing): Block[] {
  const { sections, notes } = briefing;
  const note = (text: string): Block => ({ kind: 'note', pieces: [text] });
  const bare = sections.filter(({ stories }) => stories.length === 0);
  const quiet = bare.flatMap(({ watch, total }) => (watch !== undefined && total === 0 ? watch : []));
  const left = bare.flatMap(({ watch, total }) => (watch && total > 0 ? `${watch} (${total})` : []));
  return [
    { kind: 'title', pieces: [briefingTitle(briefing)] },
    ...[spanOf(briefing), ...notes].map(note),
    ...(bare.length === sections.length ? [note('There is no story to tell from this time.')] : []),
    ...sections.flatMap((section) => (bare.includes(section) ? [] : sectionBlocks(section, briefing))),
    ...watchNote('Watches whose stories are above, or found no room', left).map(note),
    ...watchNote('Watches with nothing new', quiet).map(note),
  ];
}
