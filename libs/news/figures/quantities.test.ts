import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placesIn } from '../../language/names/index.ts';
import { mentionsIn, Quantities, type Stated } from './index.ts';

function quantitiesIn<T extends Stated>(figures: T[], likeness: (a: T, b: T) => number): T[][] {
  const quantities = new Quantities(likeness);
  for (const figure of figures) quantities.add(figure);
  return quantities.all();
}

/** The values of each quantity, among headlines that the encoder would find alike. */
function quantities(...headlines: string[]): number[][] {
  const figures = headlines.flatMap((headline, at) => {
    const [lang, text] = [headline.slice(0, 2), headline.slice(3)];
    const places = placesIn(text, lang).map(({ id }) => id);
    return mentionsIn(text, lang).map((mention) => ({
      mention,
      places,
      articleId: `${at}`,
      position: 0,
      time: 0,
    }));
  });
  return quantitiesIn(
    figures.map((figure, order) => ({ ...figure, order })),
    () => 0.75,
  ).map((quantity) => quantity.map(({ mention }) => mention.value));
}

it('joins the tolls of one event, in words or digits', () => {
  expect(quantities('en Three killed as a bus overturns', 'fr Un car se renverse : sept morts')).toEqual([
    [3, 7],
  ]);
});

it('keeps the dead and the injured apart', () => {
  expect(quantities('en Blast kills 12 and injures 30', 'ru Взрыв: 15 погибших, 41 раненый')).toEqual([
    [12, 15],
    [30, 41],
  ]);
});

it('lets one report tell what the same number counts in another', () => {
  expect(quantities('en Flood kills 51', 'en Flood claims 51', 'de Flut fordert 62 Tote')).toEqual([
    [51, 51, 62],
  ]);
});

it.each([
  ['whose they are', 'en Crews down 36 Ukrainian drones', 'en Crews down 25 Russian drones'],
  ['what they are', 'en Crews down 36 drones', 'fr 25 missiles abattus'],
  ['where it happened', 'en Fire kills 12 in Lisbon', 'fr Incendie à Varsovie : 15 morts'],
  ['their currencies', 'en Firm fined $840 million', "fr Une amende de 798 millions d'euros"],
  ['rounding', 'en Nearly 200 killed', 'fr 187 morts'],
  ['being ages', 'en Driver, 45, is held', 'fr Un conducteur de 52 ans arrêté'],
  ['being dates', 'en Vote set for 23 February', 'fr Vote le 16 décembre'],
  ['one being part of the other', 'en Fire kills 12', 'fr Incendie : des morts, dont 5 enfants'],
])('tells counts apart by %s', (_, one, other) => {
  expect(quantities(one, other)).toEqual([]);
});

it('does not let a vague count bridge two sides', () => {
  const found = quantities('en 36 Ukrainian drones down', 'en 33 drones down', 'en 30 Russian drones down');
  expect(found.filter((values) => values.includes(36) && values.includes(30))).toEqual([]);
});

it('finds with what it knows the same as without, as figures come and go', () => {
  const report = fc.record({
    count: fc.constantFrom(3, 12, 13, 15, 40),
    words: fc.constantFrom('killed', 'injured', 'drones', 'in Lisbon', 'killed in Warsaw', ''),
    articleId: fc.constantFrom(...'abcdef'),
    position: fc.nat(3),
    drops: fc.option(fc.nat(12), { freq: 2 }),
  });
  const likeness = (a: { position: number }, b: { position: number }) =>
    0.9 - 0.12 * (a.position + b.position);
  fc.assert(
    fc.property(fc.array(report, { minLength: 10, maxLength: 25 }), (reports) => {
      const known = new Quantities(likeness);
      const figures = [];
      for (const [at, { count, words, drops, ...rest }] of reports.entries()) {
        const text = `Reports of ${count} ${words}`;
        const places = placesIn(text, 'en').map(({ id }) => id);
        // Every third takes its place before the others.
        const figure = {
          ...rest,
          mention: mentionsIn(text, 'en')[0],
          places,
          time: 0,
          order: at % 3 ? at : -at,
        };
        figures.push(figure);
        known.add(figure);
        for (const dropped of drops === null ? [] : figures.splice(drops, 1)) known.delete(dropped);
        expect(known.all()).toEqual(quantitiesIn(figures, likeness));
      }
    }),
    { numRuns: 40 },
  );
});
