import { joined } from '../../components/text.tsx';
import type { CheckedFeed } from '../../shapes.ts';
import { counted, languageName, sentence } from '../../wording.ts';

/** What the monitor found at an address. */
export function Finding({
  result,
  title,
  lang,
  items = 0,
  headlines = [],
  readFrom,
  error = '',
  feed,
}: CheckedFeed) {
  if (result === 'already-there')
    return (
      <p class="finding problem">
        This feed is in the list already, as <bdi>{feed?.name}</bdi>.
      </p>
    );
  if (result !== 'found')
    return (
      <p class="finding problem">
        {result === 'not-a-feed' ? 'No feed was found.' : 'It cannot be read now.'}{' '}
        <bdi>{sentence(error)}</bdi>
      </p>
    );
  return (
    <div class="finding">
      <p>
        Found:{' '}
        {joined([
          title && <bdi class="flag">{title}</bdi>,
          counted(items, 'item'),
          lang && languageName(lang),
        ])}
      </p>
      {readFrom && <small>Read from {readFrom}</small>}
      {headlines.map((headline) => (
        <p class="words" dir="auto">
          {headline}
        </p>
      ))}
      {feed && <p>It is in the list with another login, which this one replaces.</p>}
    </div>
  );
}
