import type { ComponentChildren } from 'preact';
import { entityPath } from '../../client.ts';
import { Region, useTitle } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { type SubjectKind, term } from '../../components/subjects.tsx';
import { Names } from '../../components/text.tsx';
import type { CountedEntity } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { countryName, topicName } from '../../wording.ts';
import { StoryList } from '../list/list.tsx';
import { WatchForm } from '../watches/form.tsx';
import { AddMute, Unmute, useMutes } from '../watches/mutes.tsx';
import { Spellings } from './spellings.tsx';

const KINDS = { topic: 'Topic', place: 'Country', entity: 'Name' };
const SPELLINGS_SHOWN = 8;

interface Props {
  kind: SubjectKind;
  id: string;
  name: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

function Subject({ kind, id, name, actions, children }: Props) {
  useTitle(name);
  const same = [id, name].map((each) => each.toLowerCase());
  const mute = useMutes().answer?.items.find(
    ({ of, value }) => of === kind && same.includes(value.toLowerCase()),
  );
  const label = <bdi>{name}</bdi>;
  const query = term(kind, kind === 'entity' ? name : id);
  const all = (
    <>
      <ChangeButton asks={<WatchForm draft={{ name, query }} />}>Watch</ChangeButton>
      {kind !== 'place' && (
        <ChangeButton
          asks={
            mute ? (
              <Unmute {...mute}>{label}</Unmute>
            ) : (
              <AddMute of={kind} value={id}>
                {label}
              </AddMute>
            )
          }
        >
          {mute ? 'Unmute' : 'Mute'}
        </ChangeButton>
      )}
      {actions}
    </>
  );
  return (
    <StoryList
      scope={{ subject: term(kind, id), isMuted: mute !== undefined }}
      own={id}
      kicker={[KINDS[kind], mute && ' · muted, so its stories are shown only here']}
      heading={label}
      actions={all}
    >
      {children}
    </StoryList>
  );
}

export const Topic = ({ id }: { id: string }) => <Subject kind="topic" id={id} name={topicName(id)} />;

export const Place = ({ id }: { id: string }) => <Subject kind="place" id={id} name={countryName(id)} />;

export function Name({ id }: { id: string }) {
  return (
    <Region asked={useAnswer<CountedEntity>(entityPath(id))}>
      {(entity) => (
        <Subject
          kind="entity"
          id={entity.id}
          name={entity.name}
          actions={<ChangeButton asks={<Spellings entity={entity} />}>Correct spellings</ChangeButton>}
        >
          <p class="facts">
            <span>
              Written as <Names names={entity.spellings} most={SPELLINGS_SHOWN} />
            </span>
          </p>
        </Subject>
      )}
    </Region>
  );
}
