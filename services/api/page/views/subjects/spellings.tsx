import { send } from '../../client.ts';
import { Button, Field } from '../../components/controls.tsx';
import { openDialog, Question } from '../../components/dialog.tsx';
import type { CountedEntity, NameCorrection, Page } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';

const LONGEST_SPELLING = 100;

function Reset({ entity: { id, name } }: { entity: CountedEntity }) {
  const act = () =>
    send('DELETE', `names/${encodeURIComponent(id)}`).then(() => 'The corrections are taken back.');
  return (
    <Question heading="Take back the corrections?" verb="Take them back" act={act}>
      <p>
        All that was said of <bdi>{name}</bdi> is forgotten.
      </p>
    </Question>
  );
}

/** Renames a person or an organisation, adds spellings, and bars those that are wrongly taken for it. */
export function Spellings({ entity }: { entity: CountedEntity }) {
  const said = useAnswer<Page<NameCorrection>>('names').answer?.items.find(({ id }) => id === entity.id);
  const barred = said?.not ?? [];
  const listed = [...new Set([...entity.spellings, ...(said?.spellings ?? []), ...barred])];

  async function act(fields: FormData): Promise<string> {
    const kept = fields.getAll('kept');
    const added = String(fields.get('added'))
      .split('\n')
      .flatMap((line) => line.trim() || []);
    await send('POST', 'names', {
      name: entity.id,
      rename: fields.get('name'),
      spellings: [...added, ...barred.filter((spelling) => kept.includes(spelling))],
      not: listed.filter((spelling) => !kept.includes(spelling)),
    });
    return 'The name is corrected. Search knows it now, and open stories in a moment.';
  }

  return (
    <Question heading="Correct the spellings" verb="Save" act={act}>
      <Field label="Call it">
        <input name="name" dir="auto" defaultValue={entity.name} maxLength={LONGEST_SPELLING} required />
      </Field>
      <fieldset class="spellings">
        <legend>Untick what is someone or something else</legend>
        {listed.map((spelling) => (
          <label key={spelling + barred.includes(spelling)} class="check">
            <input type="checkbox" name="kept" value={spelling} defaultChecked={!barred.includes(spelling)} />
            <bdi>{spelling}</bdi>
          </label>
        ))}
      </fieldset>
      <Field label="Further spellings, one on each line">
        <textarea name="added" dir="auto" rows={3} />
      </Field>
      <small>
        This changes search and what stories are said to be about, for everyone. It never regroups articles.
      </small>
      {said && (
        <p>
          <Button class="plain" onClick={() => openDialog(<Reset entity={entity} />)}>
            Take back all corrections
          </Button>
        </p>
      )}
    </Question>
  );
}
