import { useState } from 'preact/hooks';
import { send, watchPath } from '../../client.ts';
import { Check, Field } from '../../components/controls.tsx';
import { Question } from '../../components/dialog.tsx';
import type { ListedWatch, WatchList } from '../../shapes.ts';
import { address, amend, navigate } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { usePaused } from '../../state/typing.ts';
import { noteSeen } from '../../state/watch-visits.ts';
import { Preview } from './preview.tsx';

/** As the API's own default. */
const USUAL_PUBLISHERS = 3;
const LONGEST_NAME = 80;

const SYNTAX = [
  '"a phrase"',
  'oil OR gas',
  '-football',
  'entity:"Marie Curie"',
  'place:IR',
  'topic:economy',
  'lang:ar',
  'tag:wires',
];

interface Props {
  /** The one to edit. */
  watch?: ListedWatch;
  /** What a new one starts from. */
  draft?: { name: string; query: string };
}

const isOnPageOf = (name: string) =>
  decodeURI(address.value.pathname).toLowerCase() === decodeURI(`/${watchPath(name)}`).toLowerCase();

export function WatchForm({ watch, draft }: Props) {
  const start = watch ?? draft;
  const [query, setQuery] = useState(start?.query ?? '');
  const [alerts, setAlerts] = useState(Boolean(watch?.alerts));
  const [least, setLeast] = useState(String(watch?.alerts?.minPublishers ?? USUAL_PUBLISHERS));
  const [to, setTo] = useState(watch?.alerts?.to ?? []);
  const known = useAnswer<WatchList>('watches').answer?.destinations ?? [];
  const typed = usePaused(query.trim());

  async function act(fields: FormData): Promise<string> {
    const body = {
      name: fields.get('name'),
      query,
      alerts: alerts ? { to, minPublishers: Number(least) } : null,
    };
    const { name } = await send<ListedWatch>(
      watch ? 'PUT' : 'POST',
      watch ? watchPath(watch.name) : 'watches',
      body,
    );
    if (name !== watch?.name) noteSeen(name);
    if (!watch) navigate(`/${watchPath(name)}`);
    else if (isOnPageOf(watch.name)) amend(`/${watchPath(name)}${location.search}`);
    return 'The watch is saved.';
  }

  const destination = (name: string) => (
    <Check
      key={name}
      checked={to.includes(name)}
      toggle={() => setTo(to.includes(name) ? to.filter((other) => other !== name) : [...to, name])}
    >
      Also send them to <bdi>{name}</bdi>
    </Check>
  );

  return (
    <Question heading={watch ? 'Edit the watch' : 'New watch'} verb="Save" act={act}>
      <Field label="Name">
        <input
          name="name"
          dir="auto"
          defaultValue={start?.name.slice(0, LONGEST_NAME)}
          maxLength={LONGEST_NAME}
          required
        />
      </Field>
      <Field label="Query">
        <input
          dir="auto"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          autocapitalize="off"
          required
        />
      </Field>
      <small class="syntax">
        {SYNTAX.map((example) => (
          <code key={example}>{example}</code>
        ))}
      </small>
      <Check checked={alerts} toggle={() => setAlerts(!alerts)}>
        Alert me to its new stories
      </Check>
      {alerts && (
        <div class="inset">
          <Field label="Once so many publishers report one">
            <input
              type="number"
              min={1}
              value={least}
              onInput={(event) => setLeast(event.currentTarget.value)}
              required
            />
          </Field>
          {[...new Set([...known, ...(watch?.alerts?.to ?? [])])].map(destination)}
        </div>
      )}
      <div class="preview">
        {typed ? (
          <Preview query={typed} minPublishers={alerts && /^[1-9]\d*$/.test(least) ? least : undefined} />
        ) : (
          <p class="none">
            As you type, this shows what the watch would have caught. A name finds its other scripts.
          </p>
        )}
      </div>
    </Question>
  );
}

export function RemoveWatch({ watch: { name } }: { watch: ListedWatch }) {
  async function act(): Promise<string> {
    await send('DELETE', watchPath(name));
    if (isOnPageOf(name)) amend('/watches', { toTop: true });
    return 'The watch is removed.';
  }
  return (
    <Question heading="Remove this watch?" verb="Remove" act={act}>
      <p>
        <bdi>{name}</bdi> will no longer alert, be in briefings or have a feed. Its stories stay.
      </p>
    </Question>
  );
}
