import { useEffect } from 'preact/hooks';
import { send } from '../client.ts';
import { Disclosure } from '../components/controls.tsx';
import { Question } from '../components/dialog.tsx';
import { Notice, Region, useTitle } from '../components/region.tsx';
import { ChangeButton } from '../components/signing-in.tsx';
import { joined, TimeAgo } from '../components/text.tsx';
import type { Letter, LetterList } from '../shapes.ts';
import { useAnswer } from '../state/answers.ts';
import { setAside } from '../state/monitor.ts';
import { counted, numeral, sentence } from '../wording.ts';

function Resend({ letter: { id, stage } }: { letter: Letter }) {
  const act = () => send('POST', `dead-letters/${id}/resend`).then(() => 'It is sent again.');
  return (
    <Question heading="Send this again?" verb="Send again" act={act}>
      <p>It goes back to {stage}. Unless the cause is mended, it will be set aside again.</p>
    </Question>
  );
}

function LetterRow({ letter }: { letter: Letter }) {
  const { id, stage, cause, time, origin, key, excerpt, resendable } = letter;
  return (
    <li class="row alert letter">
      <p class="occasion">
        <b>{stage}</b>
        <TimeAgo time={time} />
      </p>
      <div>
        <p class="cause">
          <bdi>{sentence(cause)}</bdi>
        </p>
        <p class="facts">
          <span>{joined([origin.topic, key !== null && <bdi>{key}</bdi>])}</span>
          {resendable ? (
            <ChangeButton class="plain" asks={<Resend letter={letter} />}>
              Send again
            </ChangeButton>
          ) : (
            <span>Cannot be sent again</span>
          )}
        </p>
        {excerpt !== null && (
          <Disclosure name={id} summary={<summary class="more">How it begins</summary>}>
            {() => <pre dir="ltr">{excerpt}</pre>}
          </Disclosure>
        )}
      </div>
    </li>
  );
}

function Letters({ items, total }: LetterList) {
  useEffect(() => {
    setAside.value = total;
  }, [total]);
  const part = total > items.length && `the latest ${numeral(items.length)} are shown`;
  return (
    <div class="single">
      <header class="heading">
        <h1>Set aside</h1>
        <p class="tally">{joined([counted(total, 'dead letter'), part])}</p>
      </header>
      <ol class="rows">
        {items.map((letter) => (
          <LetterRow key={letter.id} letter={letter} />
        ))}
      </ol>
      {total === 0 && (
        <Notice heading="Nothing is set aside">
          What the monitor cannot handle is listed here, and the rest goes on.
        </Notice>
      )}
    </div>
  );
}

export function DeadLetters() {
  useTitle('Set aside');
  return <Region asked={useAnswer<LetterList>('dead-letters')}>{(list) => <Letters {...list} />}</Region>;
}
