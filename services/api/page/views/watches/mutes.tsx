import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { entityPath, send, withQuery } from '../../client.ts';
import { Choice, Field, Section } from '../../components/controls.tsx';
import { Question } from '../../components/dialog.tsx';
import { Region } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import type { CountedEntity, Mute, MuteList, Page } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { usePaused } from '../../state/typing.ts';
import { TOPICS, topicName } from '../../wording.ts';

const KINDS: Record<Mute['of'], string> = { topic: 'Topic', entity: 'Name', outlet: 'Outlet' };

const EFFECT = 'hidden from the page, alerts and briefings, for everyone who reads here. Nothing is deleted.';

const effectOf = (of: Mute['of']) =>
  `${of === 'outlet' ? 'Stories that only muted outlets report are' : 'Its stories are'} ${EFFECT}`;

const mute = (body: Mute) => send('POST', 'mutes', body).then(() => 'It is muted.');

export const useMutes = () => useAnswer<MuteList>('mutes');

export function AddMute({ of, value, children }: Mute & { children: ComponentChildren }) {
  return (
    <Question heading={`Mute this ${KINDS[of].toLowerCase()}?`} verb="Mute" act={() => mute({ of, value })}>
      <p>
        <b>{children}</b>
      </p>
      <p>{effectOf(of)}</p>
    </Question>
  );
}

export function Unmute({ of, value, children }: Mute & { children: ComponentChildren }) {
  const act = () => send('DELETE', withQuery('mutes', { of, value })).then(() => 'It is no longer muted.');
  return (
    <Question heading="Show this again?" verb="Unmute" act={act}>
      <p>{children} returns to the page, alerts and briefings.</p>
    </Question>
  );
}

function KnownNames({ typed }: { typed: string }) {
  const { answer } = useAnswer<Page<CountedEntity>>(withQuery('entities', { q: usePaused(typed) }));
  return answer?.items.map(({ id, name }) => <option key={id} value={name} />);
}

function MuteForm() {
  const [of, setOf] = useState<Mute['of']>('topic');
  const [topic, setTopic] = useState<string>('sport');
  const [typed, setTyped] = useState('');
  return (
    <Question
      heading="Mute something"
      verb="Mute"
      act={() => mute({ of, value: of === 'topic' ? topic : typed })}
    >
      <Choice
        label="Kind"
        options={Object.entries(KINDS)}
        chosen={of}
        choose={(kind) => setOf(kind as Mute['of'])}
      />
      {of === 'topic' ? (
        <Choice label="Topic" options={Object.entries(TOPICS)} chosen={topic} choose={setTopic} />
      ) : (
        <Field label={of === 'entity' ? 'Name, in any script' : 'Outlet, as the page writes it'}>
          <input
            dir="auto"
            list="known-names"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            required
          />
        </Field>
      )}
      <datalist id="known-names">{of === 'entity' && <KnownNames typed={typed} />}</datalist>
      <p>{effectOf(of)}</p>
    </Question>
  );
}

/** A mute may hold an entity's id, which is no name to show. */
function EntityName({ value }: { value: string }) {
  const { answer } = useAnswer<CountedEntity>(entityPath(value), { renews: () => false });
  return <bdi>{answer?.name ?? value}</bdi>;
}

function Muted({ of, value }: Mute) {
  const name =
    of === 'entity' ? <EntityName value={value} /> : <bdi>{of === 'topic' ? topicName(value) : value}</bdi>;
  return (
    <li>
      <small>{KINDS[of]}</small>
      {name}
      <ChangeButton
        class="plain"
        asks={
          <Unmute of={of} value={value}>
            {name}
          </Unmute>
        }
      >
        Unmute
      </ChangeButton>
    </li>
  );
}

export function Mutes() {
  return (
    <Section heading="Muted">
      <Region asked={useMutes()} isMinor>
        {({ items }) => (
          <ol class="mutes">
            {items.map((each) => (
              <Muted key={each.of + each.value} {...each} />
            ))}
          </ol>
        )}
      </Region>
      <div class="toolbar">
        <p class="none">What is muted is {EFFECT}</p>
        <ChangeButton asks={<MuteForm />}>Mute something</ChangeButton>
      </div>
    </Section>
  );
}
