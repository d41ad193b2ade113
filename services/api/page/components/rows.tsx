import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { getFirst } from '../client.ts';
import type { Page } from '../shapes.ts';
import { type Asked, useAnswer } from '../state/answers.ts';
import { focusOn, stops } from '../state/focus.ts';
import { entry, isAtTop, unfold, unfolded } from '../state/place.ts';
import { setLatest } from '../state/storage.ts';
import { numeral } from '../wording.ts';

const PAGE = 40;
const MOST_ORDERS = 20;

type Row = { id: string };
type Listed<Item> = Page<Item> & { total?: number };

/** The rows as each entry of the history last showed them. */
const orders = new Map<string, { key: string | undefined; items: Row[] }>();

const wanted = () => unfolded.value.rows ?? PAGE;

/** The first rows of a list of the API, as many as the reader has asked for. `path` has a query. */
export function useRows<List extends Listed<Row>>(
  path: string,
  addTo?: (list: List) => Promise<List>,
): Asked<List> {
  return useAnswer(path, {
    ask: () => getFirst<List>(path, wanted()).then(addTo),
    follows: () => isAtTop.value,
  });
}

/** Under a reader who has scrolled, rows are renewed where they stand, and further ones come last. */
function heldStill<Item extends Row>(key: string | undefined, fresh: Item[]): Item[] {
  const order = orders.get(entry.value);
  const before = !isAtTop.value && order && order.key === key ? (order.items as Item[]) : [];
  const items = [...new Map([...before, ...fresh].map((item) => [item.id, item])).values()].slice(
    0,
    wanted(),
  );
  setLatest(orders, entry.value, { key, items }, MOST_ORDERS);
  return items;
}

interface Props<Item> {
  asked: Asked<unknown>;
  list: Listed<Item>;
  /** What the rows are, as in "Stories have changed". */
  noun: string;
  children(item: Item, before: Item | undefined): ComponentChildren;
}

export function Rows<Item extends Row>({ asked, list, noun, children }: Props<Item>) {
  const items = heldStill(asked.key, list.items);
  const isWaiting = items.some(({ id }, index) => id !== list.items[index]?.id);
  const more = useRef<HTMLButtonElement>(null);
  const firstNew = useRef<number | undefined>(undefined);

  useLayoutEffect(() => {
    if (firstNew.current === undefined || items.length <= firstNew.current) return;
    if ([more.current, document.body].includes(document.activeElement as HTMLElement))
      focusOn(stops()[firstNew.current]);
    firstNew.current = undefined;
  });

  function showMore(): void {
    firstNew.current = items.length;
    unfold('rows', items.length + PAGE);
    asked.lookAgain();
  }

  return (
    <>
      <ol class="rows">{items.map((item, index) => children(item, items[index - 1]))}</ol>
      {(list.next !== null || list.items.length > items.length) && (
        <button type="button" class="button further" ref={more} onClick={showMore}>
          Show more{list.total !== undefined && ` (${numeral(items.length)} of ${numeral(list.total)})`}
        </button>
      )}
      {isWaiting && (
        <button type="button" class="waiting" onClick={() => scrollTo(0, 0)}>
          ↑ {noun} have changed
        </button>
      )}
    </>
  );
}
