import { get, send } from '../client.ts';
import { disclosure } from '../components/controls.ts';
import { timeAgo } from '../components/text.ts';
import { type Child, h, joined } from '../dom.ts';
import type { Letter, LetterList } from '../shapes.ts';
import { askToChange } from '../signing-in.ts';
import { notice, Region, regionView, type View } from '../view.ts';
import { counted, numeral, sentence } from '../wording.ts';

function askToResend({ id, stage }: Letter, done: () => void): void {
  void askToChange({
    heading: 'Send this again?',
    verb: 'Send again',
    content: h('p', `It goes back to ${stage}. Unless the cause is mended, it will be set aside again.`),
    async act() {
      await send('POST', `dead-letters/${id}/resend`);
      done();
      return 'It is sent again.';
    },
  });
}

function letterRow(letter: Letter, done: () => void): HTMLElement {
  const { id, stage, cause, time, origin, key, excerpt, resendable } = letter;
  const resend = { onclick: () => askToResend(letter, done), 'data-key': `resend:${id}` };
  return h(
    'li.row.alert.letter',
    h('p.occasion', h('b', stage), timeAgo(time)),
    h(
      'div',
      h('p.cause', h('bdi', sentence(cause))),
      h(
        'p.facts',
        h('span', joined([origin.topic, key !== null && h('bdi', key)])),
        resendable ? h('button.plain', resend, 'Send again') : h('span', 'Cannot be sent again'),
      ),
      excerpt !== null &&
        disclosure(id, h('summary.more', 'How it begins'), () => h('pre', { dir: 'ltr' }, excerpt)),
    ),
  );
}

/** `onCount` is told how many there are, whenever that is learned. */
export function deadLettersView(onCount: (total: number) => void): View {
  const region = new Region(() => get<LetterList>('dead-letters'), draw);
  const refresh = () => region.refresh();

  function draw({ items, total }: LetterList): Child {
    onCount(total);
    const part = total > items.length && `the latest ${numeral(items.length)} are shown`;
    return [
      h('header.heading', h('h1', 'Set aside'), h('p.tally', joined([counted(total, 'dead letter'), part]))),
      total > 0
        ? h(
            'ol.rows',
            items.map((letter) => letterRow(letter, refresh)),
          )
        : notice(
            'Nothing is set aside',
            'What the monitor cannot handle is listed here, and the rest goes on.',
          ),
    ];
  }

  return regionView('Set aside', h('div.single', region.element), region);
}
