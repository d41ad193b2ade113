import { describe, expect, it } from 'vitest';
import { shippedParameters, subjectsOf } from '../parameters/index.ts';
import { aboutOf, linearOf, Names, packLinear, type Readable, SubjectReader } from './index.ts';

const reader = new SubjectReader(subjectsOf(shippedParameters()));
const names = new Names();
type Line = [lang: string, title: string, more?: Partial<Readable>];
const read = ([lang, title, more]: Line) => reader.read({ lang, title, text: '', ...more }, names);
const about = (...lines: Line[]) => aboutOf(lines.map(read), names, 'en');
const ids = (...lines: Line[]) => about(...lines).entities.map(({ id }) => id);

describe('by words alone', () => {
  it('tells a match from a horoscope', () => {
    expect(about(['en', 'Striker scores twice as coach hails league win'])).toMatchObject({
      topic: 'sport',
      routine: false,
    });
    expect(about(['en', 'Daily horoscope: what the stars say for your zodiac sign today']).routine).toBe(
      true,
    );
  });

  it('gives no topic where the words tell none', () => {
    expect(about(['fi', 'Kunnanvaltuusto hyväksyi talousarvion']).topic).toBeUndefined();
  });

  it("takes no notice of another encoder's vector", () => {
    const lead = { encoder: 'another', vector: new Float32Array(384).fill(0.05) };
    const article = { lang: 'en', title: 'Ferry runs aground', text: '' };
    expect(reader.read(article, names, lead)).toEqual(reader.read(article, names));
  });

  it("gives the countries that it concerns, and not the outlet's", () => {
    const { countries } = about(
      ['ja', 'ポルトガルでフェリーが座礁', { country: 'JP' }],
      ['ru', 'В Португалии паром сел на мель'],
    );
    expect(countries).toEqual(['PT']);
  });
});

describe('names', () => {
  const ENGLISH: Line = ['en', 'Harbour master Viktor Brenovik resigns after the inquiry'];

  it('that no list has are one across scripts, and the same in another story', () => {
    const { entities } = about(
      ENGLISH,
      ['ru', 'Капитан порта Бреновик ушла'],
      ['ar', 'استقالة برينوفيك'],
      ['ja', 'ブレノビク氏が辞任'],
    );
    expect(entities).toMatchObject([{ id: names.idsOf('Viktor Brenovik')[0], name: 'Viktor Brenovik' }]);
    expect(entities[0]!.spellings.toSorted()).toEqual([
      'Viktor Brenovik',
      'Бреновик',
      'برينوفيك',
      'ブレノビク',
    ]);
    expect(ids(['ru', 'Как сказала вчера Виктор Бреновик, порт открыт'])).toEqual([entities[0]!.id]);
  });

  it("are in the reader's script", () => {
    const readings = [read(['en', 'Hezbollah gives its answer'])];
    expect(aboutOf(readings, names, 'ru').entities).toEqual([
      { id: 'hezbollah', name: 'Хезболла', spellings: ['Hezbollah'] },
    ]);
  });

  it('are not given to a namesake', () => {
    expect(ids(['en', 'Local baker Peter Macron wins a prize for bread'])).not.toContain('emmanuel-macron');
    expect(ids(['en', 'Bakers meet President Macron over the price of bread'])).toEqual(['emmanuel-macron']);
  });

  it('are not the small word that opens a sentence', () => {
    expect(ids(['de', 'Über Nacht kam der Schnee'], ['it', 'Uno sciopero ferma il porto'])).toEqual([]);
    expect(ids(['de', 'Uber zahlt Strafe an die Uno']).toSorted()).toEqual(['uber', 'united-nations']);
  });

  it('are no outlet, agency, event or word with a capital', () => {
    const text = 'LONDON (Reuters) - The final of the Orlo Cup is on Monday, Vesna Ledger has learned.';
    expect(ids(['en', 'Harbour Closes As Storm Nears', { text, source: 'Vesna Ledger' }])).toEqual([]);
  });

  it('are not those that one article of many drops', () => {
    expect(ids(...Array<Line>(20).fill(ENGLISH), ['en', 'Even NATO has a view'])).toHaveLength(1);
  });
});

it('a packed model scores as its weights do, but for the small ones', () => {
  const weights = new Map([
    [4_000_000_000, Float32Array.of(2, -1)],
    [7, Float32Array.of(0.01, 1)],
  ]);
  const scores = linearOf(packLinear([0.5, 0], weights, 0.1))({
    at: [7, 8, 4_000_000_000],
    values: [1, 1, 0.5],
  });
  expect(scores).toEqual([expect.closeTo(1.5, 1), expect.closeTo(0.5, 1)]);
});
