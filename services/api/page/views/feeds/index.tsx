import { Notice, Region, useTitle } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { ExternalLink, joined, TimeAgo } from '../../components/text.tsx';
import type { FeedRow, Page } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { counted, countryName, languageName, numeral, sentence } from '../../wording.ts';
import { FeedForm, RemoveFeed } from './form.tsx';

/** In the order of the list: what needs a look comes first. */
const STATES = { failing: 'Failing', gone: 'Gone', waiting: 'Waiting', ok: 'Working' };
const COLUMNS = ['Feed', 'State', 'Language and country', 'Last read', 'Last new item', 'Items a day'];

const placeOf = ({ state }: FeedRow) => Object.keys(STATES).indexOf(state);

function Row({ feed }: { feed: FeedRow }) {
  const { url, name, state, error, lang, country, lastSuccess, lastNewItem, itemsPerDay } = feed;
  const cells = [
    <>
      <b>
        <bdi>{name}</bdi>
      </b>
      <small class="address" title={url}>
        <ExternalLink url={url}>{url}</ExternalLink>
      </small>
      {feed.named && <small>Set in the configuration or by --feeds</small>}
      {feed.list && <small>From the list {feed.list}</small>}
    </>,
    <>
      <span class="state" data-state={state}>
        {STATES[state]}
      </span>
      {error && <small>{sentence(error)}</small>}
    </>,
    joined([lang && languageName(lang), country && countryName(country)]),
    lastSuccess ? <TimeAgo time={lastSuccess} /> : 'never',
    lastNewItem ? <TimeAgo time={lastNewItem} /> : 'none yet',
    itemsPerDay === undefined ? '–' : numeral(Math.round(itemsPerDay)),
  ];
  return (
    <tr>
      {COLUMNS.map((column, index) => (
        <td key={column} data-column={column}>
          {cells[index]}
        </td>
      ))}
      <td>
        <ChangeButton class="plain" aria-label={`Edit ${name}`} asks={<FeedForm feed={feed} />}>
          Edit
        </ChangeButton>
        <ChangeButton class="plain" aria-label={`Remove ${name}`} asks={<RemoveFeed feed={feed} />}>
          Remove
        </ChangeButton>
      </td>
    </tr>
  );
}

function Table({ items }: { items: FeedRow[] }) {
  if (items.length === 0)
    return <Notice heading="No feeds">Add one, or publish articles to the stream yourself.</Notice>;
  const feeds = items.toSorted((a, b) => placeOf(a) - placeOf(b) || a.name.localeCompare(b.name));
  return (
    <table class="feeds">
      <thead>
        <tr>
          {COLUMNS.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {feeds.map((feed) => (
          <Row key={feed.url} feed={feed} />
        ))}
      </tbody>
    </table>
  );
}

export function Feeds() {
  useTitle('Feeds');
  const asked = useAnswer<Page<FeedRow>>('feeds');
  const feeds = asked.answer?.items;
  const tally = Object.entries(STATES).map(([state, label]) => {
    const count = feeds?.filter((feed) => feed.state === state).length ?? 0;
    return count > 0 && `${numeral(count)} ${label.toLowerCase()}`;
  });
  return (
    <>
      <header class="heading">
        <h1>Feeds</h1>
        <p class="tally">{joined([feeds && counted(feeds.length, 'feed'), ...tally])}</p>
        <ChangeButton class="button primary" asks={<FeedForm />}>
          Add a feed
        </ChangeButton>
      </header>
      <Region asked={asked}>{({ items }) => <Table items={items} />}</Region>
    </>
  );
}
