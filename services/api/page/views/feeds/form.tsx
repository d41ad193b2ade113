import { useState } from 'preact/hooks';
import { send, withQuery } from '../../client.ts';
import { Field } from '../../components/controls.tsx';
import { Question } from '../../components/dialog.tsx';
import type { CheckedFeed, FeedRow } from '../../shapes.ts';
import { Finding } from './finding.tsx';

/** Longer than the monitor waits for a site. */
const CHECK_TIME = 30_000;

const SETTINGS = [
  ['name', 'Name', "The feed's own title"],
  ['publisher', 'Publisher', 'Feeds of one publisher count once'],
  ['country', 'Country', 'Two letters, such as QA'],
  ['lang', 'Language', 'Detected, unless given'],
  ['tags', 'Tags', 'Parted by commas'],
  ['every', 'Time between polls', 'Adapts, or such as 10min'],
  ['timeZone', 'Time zone', 'Of dates that name none'],
  ['encoding', 'Encoding', 'Where it declares a wrong one'],
] as const;

const shown = (setting: string | string[] = '') => [setting].flat().join(', ');

function entryOf(fields: FormData, feed: FeedRow | undefined) {
  const given = [...fields].map(([name, value]) => [name, String(value).trim()] as const);
  const { url = '', tags = '', ...rest } = Object.fromEntries(given.filter(([, value]) => value));
  // A tag may have a comma, which must survive an edit of something else.
  const kept = tags === shown(feed?.settings.tags) ? feed?.settings.tags : undefined;
  const typed = tags.split(',').flatMap((tag) => tag.trim() || []);
  return {
    ...rest,
    url: url.includes('://') ? url : `https://${url}`,
    tags: kept ?? (tags ? typed : undefined),
  };
}

/** Adds a feed or edits one. A new address is checked first, and what was found is shown. */
export function FeedForm({ feed }: { feed?: FeedRow }) {
  const [address, setAddress] = useState(feed?.url ?? '');
  const [check, setCheck] = useState<{ address: string; found: CheckedFeed }>();
  const found = check?.address === address ? check.found : undefined;
  const isOwn = feed !== undefined && (address === feed.url || found?.feed?.url === feed.url);
  const isSound = found?.result === 'found' || (isOwn && found?.result !== 'unreadable');
  const mayGoOn = isSound || found?.result === 'unreadable';

  async function act(fields: FormData): Promise<string | undefined> {
    const entry = entryOf(fields, feed);
    if (!mayGoOn) {
      setCheck({ address, found: await send<CheckedFeed>('POST', 'feeds/check', entry, CHECK_TIME) });
      return undefined;
    }
    await (feed ? send('PUT', withQuery('feeds', { url: feed.url }), entry) : send('POST', 'feeds', entry));
    return `The feed is ${feed ? 'changed' : 'added'}, and will be polled shortly.`;
  }

  const verb = `${feed ? 'Save' : 'Add'}${isSound ? '' : ' anyway'}`;
  return (
    <Question heading={feed ? 'Edit the feed' : 'Add a feed'} verb={mayGoOn ? verb : 'Check'} act={act}>
      <Field label="Address of a feed or a site">
        <input
          name="url"
          value={address}
          onInput={(event) => setAddress(event.currentTarget.value)}
          placeholder="https://example.org/world.rss"
          inputMode="url"
          autocapitalize="off"
          required
        />
      </Field>
      {feed?.hasLogin && <small>Its login is kept, unless you give another or change the host.</small>}
      <div role="status">
        {found && !(isOwn && found.result === 'already-there') && <Finding {...found} />}
      </div>
      <div class="halves">
        {SETTINGS.map(([name, label, hint]) => (
          <Field key={name} label={label}>
            <input name={name} dir="auto" placeholder={hint} defaultValue={shown(feed?.settings[name])} />
          </Field>
        ))}
      </div>
    </Question>
  );
}

export function RemoveFeed({ feed: { url, name, named, list } }: { feed: FeedRow }) {
  const act = () => send('DELETE', withQuery('feeds', { url })).then(() => 'The feed is removed.');
  return (
    <Question heading="Remove this feed?" verb="Remove" act={act}>
      <p>
        <bdi>{name}</bdi> will no longer be polled. Its articles stay in their stories.
      </p>
      {(named || list) && (
        <p>
          {named ? 'The configuration or --feeds' : 'A list'} names it. It stays away all the same, after a
          restart too, until it is added again.
        </p>
      )}
    </Question>
  );
}
