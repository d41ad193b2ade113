import { send, withQuery } from '../../client.ts';
import { Field } from '../../components/controls.tsx';
import { Question } from '../../components/dialog.tsx';
import type { FeedRow } from '../../shapes.ts';

export function FeedForm() {
  async function act(fields: FormData): Promise<string> {
    const given = [...fields].map(([name, value]) => [name, String(value).trim()]);
    const { url = '', ...rest } = Object.fromEntries(given.filter(([, value]) => value));
    await send('POST', 'feeds', { ...rest, url: url.includes('://') ? url : `https://${url}` });
    return 'The feed is added, and will be polled shortly.';
  }
  return (
    <Question heading="Add a feed" verb="Add" act={act}>
      <Field label="Address of a feed or a site">
        <input name="url" placeholder="https://example.org/world.rss" required inputMode="url" />
      </Field>
      <Field label="Name (optional)">
        <input name="name" placeholder="The feed's own title" />
      </Field>
      <Field label="Publisher (optional)">
        <input name="publisher" placeholder="Feeds of one publisher count once" />
      </Field>
      <Field label="Country (optional)">
        <input name="country" placeholder="Two letters, such as QA" pattern="[A-Za-z]{2}" />
      </Field>
    </Question>
  );
}

export function RemoveFeed({ feed: { url, name } }: { feed: FeedRow }) {
  const act = () => send('DELETE', withQuery('feeds', { url })).then(() => 'The feed is removed.');
  return (
    <Question heading="Remove this feed?" verb="Remove" act={act}>
      <p>
        <bdi>{name}</bdi> will no longer be polled. Its articles stay in their stories.
      </p>
    </Question>
  );
}
