import type { ClaimView } from '../../../../../libs/news/view/index.ts';
import { Disclosure } from '../../components/controls.tsx';
import { LanguageTags, Quoted, Source, Words } from '../../components/text.tsx';
import { counted, languageName, languageNames } from '../../wording.ts';

/** With more languages than this, a claim names only those that carry it until it is opened. */
const MOST_TAGS = 8;

interface Props {
  claim: ClaimView;
  /** The story's. */
  languages: readonly string[];
}

function Presence({ claim, languages }: Props) {
  const stateOf = (lang: string) => {
    if (claim.languages.includes(lang)) return 'carries';
    return claim.absentFrom.includes(lang) ? 'lacks' : 'unchecked';
  };
  const shown = languages.filter((lang) => languages.length <= MOST_TAGS || claim.languages.includes(lang));
  return <LanguageTags languages={shown} stateOf={stateOf} />;
}

function Evidence({ claim, languages }: Props) {
  const { evidence, lacking, unchecked, onePublisher } = claim;
  const quotesIn = (lang: string) => evidence.filter((quote) => quote.lang === lang);
  return (
    <>
      <div class="evidence">
        {languages
          .filter((lang) => quotesIn(lang).length > 0)
          .map((lang) => (
            <div key={lang}>
              <h4>{languageName(lang)}</h4>
              {quotesIn(lang).map((quote) => (
                <Quoted key={quote.articleId + quote.text} quote={quote} />
              ))}
            </div>
          ))}
      </div>
      <p class="verdict">
        Reported in {languageNames(languages.filter((lang) => claim.languages.includes(lang)))}.{' '}
        {lacking.map((sides) => `Not found in ${sides}. `)}
        {unchecked.length > 0 &&
          `Cannot tell for ${languageNames(unchecked)}: a doubtful match, or text that could not be compared. `}
        {onePublisher && "It is shared only through one publisher's own editions."}
      </p>
    </>
  );
}

/** A claim in the reader's language if it has one, which opens to all its evidence. */
export function ClaimItem(props: Props) {
  const { id, lead, evidence, status, isMissing, lacking } = props.claim;
  const summary = (
    <summary data-stop>
      <span class="said">
        <Words of={lead} />
      </span>
      <span class="attested">
        <cite>
          <Source of={lead} />
        </cite>
        <Presence {...props} />
        <span class="opener">{counted(evidence.length, 'quote')}</span>
      </span>
      {(status === 'only' || isMissing) && lacking[0] && <small class="basis">Not in {lacking[0]}</small>}
    </summary>
  );
  return (
    <Disclosure name={`claim:${id}`} class="claim" summary={summary}>
      {() => <Evidence {...props} />}
    </Disclosure>
  );
}
