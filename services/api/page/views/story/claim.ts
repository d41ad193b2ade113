import type { ClaimView } from '../../../../../libs/news/view/index.ts';
import { disclosure } from '../../components/controls.ts';
import { languageTag, quoted, sourceOf, wordsOf } from '../../components/text.ts';
import { h } from '../../dom.ts';
import type { FullStory } from '../../shapes.ts';
import { counted, languageName, languageNames } from '../../wording.ts';

/** With more languages than this, a claim names only those that carry it until it is opened. */
const MOST_TAGS = 8;

function presence({ languages, absentFrom }: ClaimView, story: FullStory): HTMLElement {
  const stateOf = (lang: string) => {
    if (languages.includes(lang)) return 'carries';
    return absentFrom.includes(lang) ? 'lacks' : 'unchecked';
  };
  const shown = story.languages.filter(
    (lang) => story.languages.length <= MOST_TAGS || languages.includes(lang),
  );
  return h(
    'span.tags',
    shown.map((lang) => languageTag(lang, stateOf(lang))),
  );
}

function evidence(claim: ClaimView, story: FullStory, reader: string) {
  const { languages, lacking, unchecked, onePublisher } = claim;
  const quotedLanguages = story.languages.filter((lang) =>
    claim.evidence.some((quote) => quote.lang === lang),
  );
  const column = (lang: string) =>
    h(
      'div',
      h('h4', languageName(lang)),
      claim.evidence.filter((quote) => quote.lang === lang).map((quote) => quoted(quote, reader)),
    );
  return [
    h('div.evidence', quotedLanguages.map(column)),
    h(
      'p.verdict',
      `Reported in ${languageNames(story.languages.filter((lang) => languages.includes(lang)))}. `,
      lacking.map((sides) => `Not found in ${sides}. `),
      unchecked.length > 0 &&
        `Cannot tell for ${languageNames(unchecked)}: a doubtful match, or text that could not be compared. `,
      onePublisher && "It is shared only through one publisher's own editions.",
    ),
  ];
}

/** A claim in the reader's language if it has one, which opens to all its evidence. */
export function claimItem(claim: ClaimView, story: FullStory, reader: string): HTMLElement {
  const summary = h(
    'summary',
    { 'data-stop': true },
    h('span.said', wordsOf(claim.lead, reader)),
    h(
      'span.attested',
      h('cite', sourceOf(claim.lead)),
      presence(claim, story),
      h('span.opener', counted(claim.evidence.length, 'quote')),
    ),
    (claim.status === 'only' || claim.isMissing) &&
      claim.lacking[0] &&
      h('small.basis', `Not in ${claim.lacking[0]}`),
  );
  const details = disclosure(`claim:${claim.id}`, summary, () => evidence(claim, story, reader));
  details.className = 'claim';
  return details;
}
