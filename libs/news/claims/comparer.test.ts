import { describe, expect, it } from 'vitest';
import type { Claim } from '../../events/index.ts';
import { open, PARAMETERS, report, vectorOf, written } from './fixtures/world.ts';

const about = ({ claims }: { claims: Claim[] }, fact: string) =>
  claims.find(({ evidence }) => evidence[0]!.text.startsWith(`#${fact} `))!;
const statuses = ({ claims }: { claims: Claim[] }) => new Set(claims.map(({ status }) => status));

const withPair = (change: object) => {
  const { byMeaning } = PARAMETERS;
  return { ...PARAMETERS, byMeaning: { ...byMeaning, pair: { ...byMeaning.pair, ...change } } };
};

const english = report('e', 'en', 'sank storm rescue shares');
const french = report('f', 'fr', 'sank storm rescue permit');

describe('verdicts', () => {
  it('tells what is shared from what one language alone reports', () => {
    const compared = open().revise([french, english]);
    expect(about(compared, 'storm')).toMatchObject({
      status: 'shared',
      languages: ['en', 'fr'],
      absentFrom: [],
    });
    expect(about(compared, 'storm').evidence.map(({ lang }) => lang)).toEqual(['en', 'fr']);
    expect(about(compared, 'permit')).toMatchObject({
      status: 'only',
      languages: ['fr'],
      absentFrom: ['en'],
    });
    expect(compared.comparison.shared).toHaveLength(3);
    expect(compared.comparison.only).toEqual({
      en: [about(compared, 'shares').id],
      fr: [about(compared, 'permit').id],
    });
  });

  it('has no claims, and wants no vectors, in one language', () => {
    const { comparer, revise } = open();
    const articles = [english, report('g', 'en', 'sank a b c'), report('u', 'und', 'sank d e f')];
    expect(comparer.needsVectors(articles)).toBe(false);
    expect(revise(articles).claims).toEqual([]);
  });

  it.each([
    ['a language that the encoder does not know', report('s', 'sw', 'sank storm rescue permit')],
    ['a text that was not read to its end', report('f', 'fr', `sank storm rescue ${'x'.repeat(2000)}`)],
  ])('takes %s for no proof of absence', (_, other) => {
    expect(about(open().revise([english, other]), 'shares')).toMatchObject({
      status: 'unsure',
      absentFrom: [],
    });
  });

  it('compares headlines and teasers too, and says how much was read', () => {
    const others = [report('f', 'fr', 'sank'), report('g', 'fr', 'sank'), report('r', 'ru', 'sank storm')];
    const compared = open().revise([english, ...others]);
    expect(about(compared, 'shares')).toMatchObject({ status: 'only', absentFrom: ['fr', 'ru'] });
    expect(compared.basis).toEqual({
      en: { headlines: 0, teasers: 0, fullTexts: 1 },
      fr: { headlines: 2, teasers: 0, fullTexts: 0 },
      ru: { headlines: 0, teasers: 1, fullTexts: 0 },
    });
  });

  it("says no `only` while an article in the reader's language is unchecked", () => {
    const articles = [english, french, report('r', 'ru', 'sank a b c')];
    const permitWhile = (waiting: string[]) => {
      const { comparer, state } = open();
      return about(
        comparer.revise(state, 'story', { changed: articles, removed: [], vectorOf, waiting }),
        'permit',
      );
    };
    expect(permitWhile(['ru'])).toMatchObject({ status: 'only', absentFrom: ['en'] });
    expect(permitWhile(['en'])).toMatchObject({ status: 'unsure', absentFrom: [] });
    const unread = report('s', 'sw', 'sank');
    expect(about(open({ readers: ['sw'] }).revise([...articles, unread]), 'permit').status).toBe('unsure');
  });

  it('does not call two tolls one fact, and finds who shares each', () => {
    const toll = (id: string, lang: string, text: string) => written(id, lang, [`#toll ${text}`]);
    const { claims } = open().revise([
      toll('e', 'en', 'Ferry sinks, 12 dead'),
      toll('s', 'es', 'Naufragio deja 40 muertos'),
      toll('f', 'fr', 'Naufrage : 12 morts'),
      toll('d', 'de', 'Fähre sinkt: 40 Tote'),
    ]);
    expect(claims.map(({ languages }) => languages.join()).sort()).toEqual(['de,es', 'en,fr']);
  });

  it('quotes for each language a sentence that states what the first quote does, and follows no chain', () => {
    const { claims } = open({ parameters: withPair({ weights: { cosine: 20 }, bias: -10 }) }).revise([
      report('e', 'en', 'a+b+c'),
      report('f', 'fr', 'b+c+d'),
      report('r', 'ru', 'c+d+e'),
    ]);
    const shared = claims
      .filter(({ status }) => status === 'shared')
      .map(({ languages }) => languages.join());
    expect(shared).toHaveLength(1);
    expect(['en,fr', 'fr,ru']).toContain(shared[0]);
  });

  it('never quotes a stray or filler, which can still put an `only` in doubt', () => {
    const padded = {
      ...french,
      sentences: french.sentences.map((one, at) => ({ ...one, filler: at === 2 ? 0.9 : 0 })),
    };
    const stray = report('s', 'en', 'football permit', { stray: true });
    const { revise } = open();
    const compared = revise([english, padded, stray]);
    const quotes = compared.claims.flatMap(({ evidence }) => evidence);
    expect(
      quotes.filter(({ articleId, text }) => articleId === 's' || text === french.sentences[2]!.text),
    ).toEqual([]);
    expect([about(compared, 'permit').status, about(compared, 'rescue').status]).toEqual([
      'unsure',
      'unsure',
    ]);
    expect(about(revise([{ ...stray, stray: false }]), 'permit').status).toBe('shared');
    expect(revise([{ ...padded, stray: true }]).claims).toEqual([]);
  });

  it('is unsure of a fact that another language may hold among others', () => {
    const compared = open().revise([english, report('f', 'fr', 'a b c shares+d+e+f+g+h+i')]);
    expect(about(compared, 'shares').status).toBe('unsure');
  });

  it("says what others share and the reader's language lacks", () => {
    const articles = [english, french, report('r', 'ru', 'sank storm permit oil'), report('a', 'ar', 'sank')];
    const compared = open({ missing: true }).revise(articles);
    const permit = about(compared, 'permit');
    expect(permit).toMatchObject({ status: 'shared', languages: ['fr', 'ru'], absentFrom: ['ar', 'en'] });
    expect(compared.comparison).toEqual({ shared: [permit.id], only: { ru: [about(compared, 'oil').id] } });
  });

  it("marks what only one publisher's editions share", () => {
    const compared = open().revise([english, { ...french, publisher: 'e' }, report('r', 'ru', 'sank a b c')]);
    expect([about(compared, 'storm').onePublisher, about(compared, 'sank').onePublisher]).toEqual([
      true,
      undefined,
    ]);
  });

  it('compares countries as it does languages', () => {
    const articles = [
      { ...english, country: 'gb' },
      { ...french, lang: 'en', country: 'IN' },
      report('n', 'en', 'permit'),
    ];
    const compared = open({ by: 'country' }).revise(articles);
    expect(about(compared, 'permit')).toMatchObject({ status: 'only', sides: ['IN'], absentFrom: ['GB'] });
    expect(about(compared, 'sank')).toMatchObject({ sides: ['GB', 'IN'], languages: ['en'] });
  });

  it('matches translations, and quotes originals', () => {
    const readAs = ({ text }: { text: string }) => ({ text: text.replace('#permit', '#shares'), lang: 'en' });
    const { evidence } = about(open({ readAs }).revise([english, french]), 'shares');
    expect(evidence[1]).toMatchObject({ lang: 'fr', text: french.sentences[3]!.text });
  });

  it('shows a sentence that leans on another last, and a caption not at all', () => {
    const marks = [{}, { hangs: true }, { quotable: false }, {}];
    const article = report('f', 'fr', 'sank leans caption permit');
    const sentences = article.sentences.map((sentence, at) => ({ ...sentence, ...marks[at] }));
    const compared = open().revise([english, { ...article, sentences }]);
    expect(compared.comparison.only.fr).toEqual([about(compared, 'permit').id, about(compared, 'leans').id]);
  });

  it('finds what a translation left out, though it resembles the sentence beside it', () => {
    const facts = 'a b c d e+f+g';
    const cut = 'e+f+h+i+j';
    expect(
      about(
        open().revise([report('e', 'en', `${facts} ${cut}`), report('f', 'fr', facts)]),
        cut.replaceAll('+', '#'),
      ).status,
    ).toBe('only');
  });

  it('finds a paraphrase whatever the fitted weights say', () => {
    const parameters = withPair({ bias: -70 });
    expect(about(open({ parameters }).revise([english, french]), 'storm').status).toBe('shared');
  });

  it('counts a number that both give towards a match', () => {
    const parameters = withPair({ weights: { numbers: 20 } });
    const statusWith = (count: number) => {
      const articles = [
        written('e', 'en', ['#boats 212 sailed']),
        written('f', 'fr', [`#voiles ${count} partis`]),
      ];
      return about(open({ parameters }).revise(articles), 'boats').status;
    };
    expect([statusWith(212), statusWith(57)]).toEqual(['shared', 'only']);
  });

  it('bounds the quotes of a claim, but keeps one of every side', () => {
    const articles = [english, report('g', 'en', 'sank a b c'), report('h', 'en', 'sank d e f'), french];
    const languagesQuoted = (mostQuotes: number) =>
      about(open({ mostQuotes }).revise(articles), 'sank').evidence.map(({ lang }) => lang);
    expect(languagesQuoted(3)).toEqual(['en', 'fr', 'en']);
    expect(languagesQuoted(1)).toEqual(['en', 'fr']);
  });

  it('ranks a claim by how near the top it stands, and by how many publishers make it', () => {
    const facts = ['storm', 'rescue', 'permit', 'cargo', 'pilot'];
    const inEnglish = report('e', 'en', `sank ${facts.join(' ')}`);
    const inFrench = report('f', 'fr', `sank ${facts.join(' ')}`);
    const order = (...more: (typeof english)[]) =>
      open()
        .revise([inEnglish, inFrench, ...more])
        .claims.map(({ evidence }) => evidence[0]!.text.split(' ')[0]!.slice(1))
        .filter((fact) => facts.includes(fact));
    expect(order()).toEqual(facts);
    expect(order(report('r', 'ru', 'a b c d e pilot'), report('d', 'de', 'f g h i j pilot')).at(-1)).toBe(
      'cargo',
    );
  });

  it('gives every part a claim before any has two, within the budget', () => {
    const { comparison } = open({ words: 35 }).revise([english, french]);
    expect([comparison.shared, comparison.only.en, comparison.only.fr].map((ids) => ids?.length)).toEqual([
      1, 1, 1,
    ]);
  });
});

describe('over time', () => {
  it('keeps ids, and tells what each article changed', () => {
    const { revise } = open();
    revise([english]);
    const first = revise([french]);
    expect(first.changes.claimsAdded).toHaveLength(5);

    const second = revise([report('r', 'ru', 'oil permit a b')]);
    const { id } = about(first, 'permit');
    expect(second.changes.claimsConfirmed).toEqual([{ id, languages: ['ru'] }]);
    expect(second.changes.claimsRemoved).toEqual([]);
    expect(second.changes.claimsAdded).toContain(about(second, 'oil').id);

    const edited = revise([report('r', 'ru', 'c d a b')]);
    expect(about(edited, 'permit')).toMatchObject({ id, status: 'only', absentFrom: ['en', 'ru'] });
    expect(edited.changes.claimsRemoved).toEqual([about(second, 'oil').id]);
    expect(revise([]).updated).toEqual([]);
    expect(revise([], ['f', 'r']).claims).toEqual([]);
  });

  it('claims nothing of articles that have no vectors, and catches up when they come', () => {
    const { revise } = open();
    expect(revise([english, french], [], false).claims).toEqual([]);
    expect(about(revise([english, french]), 'permit').status).toBe('only');
  });

  it('judges again when the parameters have changed', () => {
    const { state, revise } = open();
    const articles = [report('e', 'en', 'sank storm+a+b c d'), report('f', 'fr', 'sank storm+a+x e f')];
    expect(about(revise(articles), 'storm#a#b').status).toBe('shared');
    const { comparer } = open({ parameters: withPair({ bias: -70 }) }, state);
    const after = comparer.revise(state, 'story', { changed: [], removed: [], vectorOf, anew: true });
    expect(about(after, 'storm#a#b').status).toBe('only');
  });

  it('claims no absence from a language while one of its articles waits for vectors', () => {
    const { comparer, state, revise } = open();
    const { claims } = revise([english, french]);
    expect(statuses({ claims })).toContain('only');
    const later = comparer.revise(state, 'story', {
      changed: [report('g', 'en', 'permit')],
      removed: [],
      vectorOf: () => undefined,
    });
    expect(about(later, 'permit').status).toBe('unsure');
  });
});

describe('figures', () => {
  const at = (hour: number, more = {}) => ({ published: `2030-01-01T${hour}:00:00.000Z`, ...more });
  const toll = (id: string, count: string, more = {}) =>
    written(id, 'en', [`Ferry capsizes off Tavora, killing ${count} people`], more);
  const figuresOf = (...articles: ReturnType<typeof toll>[]) =>
    open()
      .revise(articles, [], false)
      .figures.map(({ kind, values }) => [kind, ...values.map(({ value }) => value)]);

  it('tells a disagreement from a later count, by words alone in one language', () => {
    expect(figuresOf(toll('a', '12'), toll('b', '40'))).toEqual([['disputed', 12, 40]]);
    expect(figuresOf(toll('a', '12', at(10)), toll('b', '40', at(15)))).toEqual([['revised', 12, 40]]);
  });

  it('reads past the value that a report calls outdated', () => {
    const later = written('b', 'en', ['Ferry capsizes off Tavora, killing 40 people, up from 12'], at(15));
    expect(figuresOf(toll('a', '12', at(10)), later)).toEqual([['revised', 12, 40]]);
  });

  it('finds no conflict in a rounding, in another quantity, or within one article', () => {
    expect(figuresOf(toll('a', '187'), toll('b', 'nearly 200'))).toEqual([]);
    expect(
      figuresOf(toll('a', '12'), written('b', 'en', ['Ferry capsizes off Tavora, injuring 40 people'])),
    ).toEqual([]);
    expect(
      figuresOf(written('a', 'en', ['Ferry capsizes, killing 12 people', 'Ferry burns, killing 40 people'])),
    ).toEqual([]);
  });

  it('finds none between counts of another scale, or where an article gives both', () => {
    expect(figuresOf(toll('a', '12'), toll('b', '4,100'))).toEqual([]);
    const both = written('b', 'en', [
      'Ferry capsizes off Tavora, killing 40 people',
      'Its sister ship killed 12 people.',
    ]);
    expect(figuresOf(toll('a', '12'), both)).toEqual([]);
  });

  it('takes measurements that are days apart for those of different events', () => {
    const quake = (id: string, size: number, day: number) =>
      written(id, 'en', [`Quake of magnitude ${size} shakes Tavora`], {
        published: `2030-01-0${day}T12:00:00.000Z`,
      });
    expect(figuresOf(quake('a', 6.1, 1), quake('b', 5.4, 1))).toEqual([['disputed', 6.1, 5.4]]);
    expect(figuresOf(quake('a', 6.1, 1), quake('b', 5.4, 4))).toEqual([]);
  });

  it.each([
    ['en', 'Bitcoin climbs to $71,200', 'Bitcoin climbs to $72,450', []],
    ['en', 'Bluewake shares gain 14%', 'Bluewake shares gain 17%', []],
    [
      'en',
      'Hackers stole $40 million in bitcoin',
      'Hackers stole $65 million in bitcoin',
      [['disputed', 40e6, 65e6]],
    ],
    ['en', 'Vaccine stocks fell by 40 percent', 'Vaccine stocks fell by 65 percent', [['disputed', 40, 65]]],
    ['de', 'Der Dax steigt auf 18.412 Punkte', 'Der Dax steigt auf 18.530 Punkte', []],
    [
      'en',
      'Blast at the stock exchange kills 12',
      'Blast at the stock exchange kills 14',
      [['disputed', 12, 14]],
    ],
    ['en', 'Bluewake is fined $712 million', 'Bluewake is fined $724 million', [['disputed', 712e6, 724e6]]],
  ])('takes no moving price for a disagreement, in %s: %s', (lang, one, other, expected) => {
    expect(figuresOf(written('a', lang, [one]), written('b', lang, [other]))).toEqual(expected);
  });

  it("leaves out a stray's figures", () => {
    expect(figuresOf(toll('a', '12'), toll('b', '40', { stray: true }))).toEqual([]);
  });

  it('are the same after a restart, in a story that has lost its second language', () => {
    const { revise, state } = open();
    const counts = ['#fleet Harbour shelters 120 trawlers', '#fleet Officials tallied 147 vessels'];
    const articles = counts.map((text, at) => written(`e${at}`, 'en', [text]));
    expect(revise([...articles, french]).figures).toHaveLength(1);
    expect(revise([], [french.id]).figures).toEqual(open({}, state).revise([]).figures);
  });

  it('keeps its id as values come, and goes when an edit settles it', () => {
    const { revise } = open();
    const [figure] = revise([toll('a', '12'), toll('b', '40')], [], false).figures;
    expect(revise([toll('c', '12')], [], false).changes.figuresRevised).toEqual([]);
    expect(revise([toll('d', '55')], [], false).changes.figuresRevised).toEqual([figure!.id]);
    expect(revise([toll('b', '12')], ['d'], false).figures).toEqual([]);
  });
});
