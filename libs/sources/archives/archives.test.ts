import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { workbook } from '../../../test/support/workbook.ts';
import { articleId, fingerprint } from '../../events/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { defaultLimits } from '../../platform/settings/index.ts';
import { fieldOf, placeOf, readArticles } from './index.ts';

async function read(content: string | Uint8Array, { name = 'archive', limits = {}, ...options }: any = {}) {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  const rows: any[] = [];
  for await (const row of readArticles(file, { limits: { ...defaultLimits, ...limits }, ...options }))
    rows.push(row);
  return rows;
}

/** Each row's title, or its line and problem. */
const outline = async (...args: Parameters<typeof read>) =>
  (await read(...args)).map((row) => row.article?.title ?? `${row.line}: ${row.problem}`);
const like = (pattern: RegExp) => expect.stringMatching(pattern);

const ARTICLES = [
  { title: 'Pont fermé, dit la "mairie"', text: 'One.\nTwo; three.', published: '2024-10-29T14:05:00.000Z' },
  { title: 'Ferry returns', text: 'It sails {daily} [again].', published: '2024-11-02T00:00:00.000Z' },
];
const JSON_LINES = ARTICLES.map((article) => `${JSON.stringify(article)}\n`).join('');
const table = (delimiter: string, header = ['title', 'text', 'published']) =>
  [header, ...ARTICLES.map((row) => Object.values(row).map((cell) => `"${cell.replaceAll('"', '""')}"`))]
    .map((cells) => `${cells.join(delimiter)}\n`)
    .join('');
const CSV = table(',');

describe('the same articles come from', () => {
  it.each<[string, string | Uint8Array]>([
    ['JSON Lines', JSON_LINES],
    ['JSON Lines with a mark, blank lines and CRLF', `\ufeff\n${JSON_LINES}\n`.replaceAll('\n', '\r\n\r\n')],
    ['JSON Lines with comments and commas', `# export\n${JSON_LINES.replaceAll('\n', ',\n')}`],
    [
      "JSON Lines with Python's NaN",
      JSON_LINES.replaceAll('{"title"', '{"url":NaN,"score":-Infinity,"title"'),
    ],
    ['a table with totals', `${CSV}Total,,2\nGrand Total: 2,,\n(2 rows)\n`],
    [
      'a spreadsheet with notes, a title and two sheets of rows',
      workbook(
        [['Read me first']],
        ...ARTICLES.map(({ title, text, published }) => [
          ['Export'],
          ['Title', 'Text', 'Date'],
          [title, text, new Date(published)],
          ['Total', 1],
        ]),
      ),
    ],
    ['JSON Lines with a comma after the last field', JSON_LINES.replaceAll('"}\n', '",}\n')],
    ['an array', JSON.stringify(ARTICLES)],
    ['an indented array', JSON.stringify(ARTICLES, null, 2)],
    ['indented objects in a row', ARTICLES.map((article) => JSON.stringify(article, null, 2)).join('\n')],
    [
      "an API's reply",
      JSON.stringify({ status: 'ok', sections: ['a'], articles: ARTICLES, next: [{ page: 2 }] }),
    ],
    [
      "an API's replies, one a line",
      ARTICLES.map((one) => JSON.stringify({ data: { results: [one] } })).join('\n'),
    ],
    ['an export with a title', JSON.stringify({ title: 'Monday', articles: ARTICLES })],
    ['rows that hold lists', ARTICLES.map((one) => JSON.stringify({ data: [{ n: 1 }], ...one })).join('\n')],
    ['CSV', CSV],
    ['CSV in a code fence', `~~~csv\n${CSV}~~~`.replaceAll('~', '`')],
    ['an array in a code fence', `~~~json\n// today\n${JSON.stringify(ARTICLES)}\n~~~`.replaceAll('~', '`')],
    ['semicolons', `sep=;\n${table(';')}`],
    ['tabs', table('\t')],
    ['bars', table('|')],
    ['spaces after commas', table(', ')],
    ['old Mac line ends', CSV.replaceAll('\n', '\r')],
    ['other names', table(',', ['HEADLINE', ' Body ', 'Published At (UTC)'])],
    ['a title above the header, and empty rows', `Title\nExported today, by the desk\n,,\n${CSV},,\n\n`],
    ['two tables joined', CSV.replace('"Ferry', 'title,text,published\n"Ferry')],
    ['UTF-16', Buffer.from(`\ufeff${table('\t')}`, 'utf16le')],
    ['gzip', gzipSync(CSV)],
    ['two gzip files joined', Buffer.concat(ARTICLES.map((one) => gzipSync(`${JSON.stringify(one)}\n`)))],
  ])('%s', async (_, content) => {
    expect((await read(content)).map((row) => row.article ?? row)).toEqual(ARTICLES);
  });
});

describe('a row', () => {
  it('keeps its other fields and its place', async () => {
    const [, row] = await read('Title,Story\n"a\nb",1\n\nc,S-2\n', { name: 'a.csv' });
    expect([fieldOf(row, 'story'), fieldOf(row, 'constructor')]).toEqual(['S-2', undefined]);
    expect(placeOf(row)).toMatch(/a\.csv:5$/);
  });

  it('prefers our names to others, and keeps markup as given', async () => {
    const [row] = await read(
      '{"headline":"no","title":"<b>a</b> &amp;","source":{"name":"Wire"},"body":{},"id":7}',
    );
    expect(row.article).toEqual({ id: '7', title: '<b>a</b> &amp;', source: 'Wire' });
  });

  it('may hold a NUL, as fixed-width exports leave', async () => {
    expect(await outline('title\na\0')).toEqual(['a\0']);
  });

  it.each(['NA', 'NULL', '\\N', 'nan'])('has no id, title or text where a table says %s', async (none) => {
    const [row] = await read(`id,title,text,description\n${none},${none},${none},It sails.\n`);
    expect(row.article).toEqual({ text: 'It sails.' });
  });

  it('keeps Namibia in a table, and any id or text in JSON', async () => {
    const rows = await read('title,country\na,NA\nb,NULL\n');
    expect(rows.map(({ article }) => article.country)).toEqual(['NA', undefined]);
    expect((await read('{"id":"NA","text":"NULL"}'))[0].article).toEqual({ id: 'NA', text: 'NULL' });
  });

  it('has no date where a database wrote none', async () => {
    expect((await read('title,date,url\nNone,NULL,NaN\n'))[0].article).toEqual({ title: 'None' });
  });
});

describe('a bad row costs only itself', () => {
  it('in JSON Lines', async () => {
    expect(await outline('{"title":"a\n[1]\n{"url":"x"}\n{"title":5}\n{"title":"b"}')).toEqual([
      like(/^1: not valid JSON/),
      like(/^2: expected a JSON object/),
      '3: an article needs a title or a text',
      like(/^4: title: /),
      'b',
    ]);
  });

  it('in an array', async () => {
    expect(await outline('[\n{"title":a},\n7,\n{"title":"b"},\n{"title":"c')).toEqual([
      like(/^2: not valid JSON/),
      like(/^3: expected a JSON object/),
      'b',
      '5: the JSON breaks off before its end',
    ]);
  });

  it('in CSV', async () => {
    expect(
      await outline('title,text,lang\n"a,b,en\nc,d,en\n"e",f,en\ng,h,i,en\n5" nails,j,en\nThanks'),
    ).toEqual([
      like(/^2: a quotation mark opens a cell/),
      'c',
      'e',
      like(/^5: the row has 4 cells, and the header has 3/),
      '5" nails',
      like(/^7: the row has one cell/),
    ]);
  });

  it.each([
    ['JSON Lines', (long: string) => `{"title":"a"}\n{"title":"${long}"}\n{"title":"b"}`],
    ['an array', (long: string) => `[{"title":"a"},\n{"title":"${long}"},\n{"title":"b"}]`],
    ['CSV', (long: string) => `title\ra\r${long}\rb`],
  ])('past a limit, in %s', async (_, around) => {
    const content = around('é'.repeat(100_000));
    expect(await outline(content, { limits: { lineSize: 150_000 } })).toEqual([
      'a',
      like(/limits\.lineSize/),
      'b',
    ]);
    expect(await outline(content, { limits: { articleLength: 99 } })).toEqual([
      'a',
      like(/limits\.articleLength/),
      'b',
    ]);
  });

  it('in another encoding, until that is named', async () => {
    const content = Buffer.from('title\nCaf\xe9 \x80\nTea\n', 'latin1');
    expect(await outline(content)).toEqual([like(/^2: .*--encoding/), 'Tea']);
    expect(await outline(content, { encoding: 'windows-1252' })).toEqual(['Café €', 'Tea']);
    expect(await outline('title\nCaf\ufffd\n')).toEqual(['Caf\ufffd']);
  });
});

describe('dates', () => {
  const dates = async (written: string[], options = {}) =>
    (await read(`title;date\n${written.map((date) => `a;${date}\n`).join('')}`, options)).map(
      (row) => row.article?.published.slice(0, 10) ?? `${row.line}: ${row.problem}`,
    );

  it('take their order from any row that shows it', async () => {
    expect(await dates(['01/02/2024', '3 May 2024', '13/02/2024'])).toEqual([
      '2024-02-01',
      '2024-05-03',
      '2024-02-13',
    ]);
    expect(await dates(['02/13/2024', '01/02/2024'])).toEqual(['2024-02-13', '2024-01-02']);
  });

  it('name the line, the value and the fix when nothing shows it', async () => {
    expect(await dates(['01/02/2024', '2024-03-04'])).toEqual([
      like(/^2: .*"01\/02\/2024".*--date-order/),
      '2024-03-04',
    ]);
    expect(await dates(['01/02/2024'], { dateOrder: 'month-first' })).toEqual(['2024-01-02']);
  });

  it('are not guessed in a file that has both orders', async () => {
    expect((await dates(['13/02/2024', '02/13/2024', '01/02/2024']))[2]).toMatch(/--date-order/);
  });

  it('are refused when unreadable', async () => {
    expect(await dates(['soon'])).toEqual([like(/^2: "soon" is not a date/)]);
  });
});

describe('a whole document', () => {
  const item = (title: string) =>
    `<item><title>${title}</title><link>https://a.example/${title}</link></item>`;

  it('may be a feed, whose repeats are no fault', async () => {
    const feed = `<rss><channel>${item('a')}${item('a')}<item/>${item('b')}</channel></rss>`;
    expect(await outline(gzipSync(feed))).toEqual(['a', like(/item 3: it has no title/), 'b']);
    expect(await outline('{"items":[{"id":"1","title":"a","content_text":"b"}]}')).toEqual(['a']);
  });

  it('may be plain text, if its name or the caller says so', async () => {
    const prose =
      'Bridge shut\n\nThe old bridge over the river was closed on Monday after\nengineers found a crack.\n\nSummary\n';
    const article = {
      title: 'Bridge shut',
      text: 'The old bridge over the river was closed on Monday after engineers found a crack.\n\nSummary',
    };
    expect((await read(prose, { name: 'a.txt' }))[0].article).toEqual({ ...article, source: 'a.txt' });
    expect((await read(prose, { plainText: true }))[0].article).toMatchObject(article);
    expect(await outline(table('\t'), { name: 'a.txt' })).toHaveLength(2);
  });

  it.each<[string, string | Uint8Array, RegExp]>([
    ['empty', '\ufeff \n', /archive: it is empty$/],
    ['a header alone', 'title,text\n', /archive: it holds no articles$/],
    ['an empty array', '[]', /archive: it holds no articles$/],
    ['a table with no header', 'a,b\nc,d\n', /no header with a "title" or "text" column: it starts "a,b"/],
    ['a spreadsheet that is cut short', 'PK\x03\x04\x14\0', /spreadsheet is damaged/],
    ['an old spreadsheet', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), /save it as .xlsx or CSV/],
    ['all zeros', Buffer.alloc(99), /not text/],
    ['an error page', '<html><body><p>Not found</p></body></html>', /a web page, not a feed/],
    ['a cut gzip file', gzipSync(JSON_LINES).subarray(0, 60), /gzip file breaks off/],
    ['a compression bomb', gzipSync(`<rss>${' '.repeat(2e6)}`), /limits\.feedSize/],
  ])('is refused in one message when it is %s', async (_, content, message) => {
    await expect(read(content, { limits: { feedSize: 1e6 } })).rejects.toThrow(message);
  });

  it('is refused when it is missing or a folder', async () => {
    const first = (file: string) => readArticles(file, { limits: defaultLimits }).next();
    await expect(first('absent.csv')).rejects.toThrow('absent.csv: there is no such file');
    await expect(first(temporaryFolder())).rejects.toThrow(/it is a folder/);
  });
});

it('streams: the first rows come before a damaged end is met, and a reader may stop there', async () => {
  const file = join(temporaryFolder(), 'long.jsonl.gz');
  writeFileSync(file, gzipSync(JSON_LINES.repeat(10_000)).subarray(0, -20));
  const rows = readArticles(file, { limits: defaultLimits });
  expect((await rows.next()).value.article).toEqual(ARTICLES[0]);
  expect(await rows.return(undefined)).toEqual({ done: true });
});

describe('properties', () => {
  it('any text comes back from every format, across the ends of chunks', async () => {
    const unit = fc.constantFrom(...'a é語😀,;"\\{}[]\n\t'.split(/(?:)/u));
    const titles = fc.array(
      fc.string({ unit }).map((text) => `x${text}x`),
      { minLength: 1 },
    );
    await fc.assert(
      fc.asyncProperty(titles, fc.integer({ min: 65_400, max: 65_530 }), async (some, padding) => {
        const all = ['p'.repeat(padding), ...some];
        const rows = all.map((title) => ({ title }));
        const csv = `title,lang\r\n${all.map((title) => `"${title.replaceAll('"', '""')}",en\r\n`).join('')}`;
        for (const content of [
          csv,
          JSON.stringify(rows),
          rows.map((row) => JSON.stringify(row)).join('\n'),
        ]) {
          expect(await outline(content)).toEqual(all);
        }
      }),
      { numRuns: 15 },
    );
  });

  it('a damaged archive ends in rows or a named error', async () => {
    const whole = fc.constantFrom(CSV, JSON_LINES, JSON.stringify({ articles: ARTICLES }, null, 1));
    const junk = fc.string({ unit: fc.constantFrom(...'"{}[],\n\\\0a') });
    await fc.assert(
      fc.asyncProperty(whole, fc.nat(250), fc.nat(40), junk, async (text, at, lost, added) => {
        const result = await read(text.slice(0, at) + added + text.slice(at + lost)).catch((error) => error);
        if (!Array.isArray(result)) expect(result).toBeInstanceOf(Failure);
        else
          for (const row of result) expect(row.problem ?? row.article.title ?? row.article.text).toBeTruthy();
      }),
      { numRuns: 200 },
    );
  });
});

it.each(['0001-01-01T00:00:00Z', '0000-00-00 00:00:00', '1753-01-01', '9999-12-31T23:59:59Z'])(
  'takes an article dated %s for undated',
  async (published) => {
    const [row] = await read(JSON.stringify({ title: 'One', published }));
    expect(row.article).toEqual({ title: 'One' });
  },
);

it("ignores a producer's own field that only has the name of another's", async () => {
  const [row] = await read(
    JSON.stringify({ title: 'One', content: 3, link: false, language: 7, date: true }),
  );
  expect(row.article).toEqual({ title: 'One' });
});

it('says what is wrong with a date of no known calendar', async () => {
  const row = JSON.stringify({ title: 'One', published: '1203-08-08' });
  expect(await outline(row)).toEqual([like(/between 1800 and 2199/)]);
});

it.each([
  ['created_at', '2024-10-29 14:05'],
  ['scraped,Erscheinungsdatum', '2025-01-01,29.10.2024 14:05'],
  ['reading_time,when', '45594,2024-10-29T14:05Z'],
  ['date,time', '2024-10-29,14:05'],
])('finds the date in the columns %s', async (header, cells) => {
  const [row] = await read(`title,${header}\nFerry returns,${cells}\n`);
  expect(row.article.published).toBe('2024-10-29T14:05:00.000Z');
});

it('keeps the word NaN in a text, and news of a firm called Total', async () => {
  expect(await outline('{"title":"A \\"NaN\\" bug, NaN","url":NaN}')).toEqual(['A "NaN" bug, NaN']);
  const rows = 'title,source,date\nTotal,,2024-10-29\nTotal,Wire,\n';
  expect(await outline(rows)).toEqual(['Total', 'Total']);
});

it('reads dates that name no zone in the one given', async () => {
  const [{ article }] = await read('title,date\nOne,2024-10-29 23:05', { timeZone: 'Asia/Tokyo' });
  expect(article.published).toBe('2024-10-29T14:05:00.000Z');
});

it.each([
  ['unpacks to too much', workbook([['title'], ['a'.repeat(200_000)]])],
  ['has a value in a far corner', workbook('<row r="9000"><c r="XFD9000"><v>1</v></c></row>')],
])('refuses a spreadsheet that %s', async (_, bytes) => {
  await expect(read(bytes, { limits: { sheetSize: 100_000 } })).rejects.toThrow('limits.sheetSize');
});

describe("a news service's export", () => {
  const url = 'https://wire.example/a';
  const articlesOf = async (...rows: object[]) =>
    (await read(JSON.stringify({ articles: rows }))).map(({ article }) => article);

  it("gives GDELT's date, outlet and country", async () => {
    const row = { url, title: 'One', seendate: '20260304T101500Z', domain: 'wire.example' };
    expect(await articlesOf({ ...row, sourcecountry: 'United Kingdom' })).toMatchObject([
      { published: '2026-03-04T10:15:00.000Z', source: 'wire.example', country: 'GB' },
    ]);
  });

  it("gives Media Cloud's outlet", async () => {
    expect(await articlesOf({ url, title: 'One', media_name: 'Wire' })).toMatchObject([{ source: 'Wire' }]);
  });

  it("has none of NewsAPI's marks and placeholders", async () => {
    const removed = { source: { name: '[Removed]' }, title: '[Removed]', content: '[Removed]', url };
    const cut = { description: 'A crack was found.', content: 'Engineers said… [+2048 chars]', url };
    expect(
      await articlesOf(removed, { source: { name: 'Wire' }, title: 'Bridge shut - Wire', ...cut }),
    ).toMatchObject([{ title: 'Bridge shut', source: 'Wire', text: 'A crack was found.\nEngineers said…' }]);
  });
});

describe('a row with neither id nor link keeps the id that stores have for it', () => {
  it.each([
    [{ title: 'One', media_name: 'Wire' }, ['', 'One', ''], { source: 'Wire' }],
    [{ title: 'One', domain: 'wire.example' }, ['', 'One', ''], { source: 'wire.example' }],
    [{ title: 'One', body: '[deleted]', summary: 'Two' }, ['', 'One', '[deleted]'], { text: 'Two' }],
    [
      { title: 'One - Wire', source: { name: 'Wire' }, url: '/one', content: 'Two [+9 chars]' },
      ['Wire', 'One - Wire', 'Two [+9 chars]'],
      { title: 'One', text: 'Two' },
    ],
  ])('%j', async (row, words, fields) => {
    const [{ article }] = await read(JSON.stringify(row));
    expect(articleId(article)).toBe(fingerprint(...words));
    expect(article).toMatchObject(fields);
  });

  it("and another outlet's copy is not lost under it", async () => {
    const rows = await read('title,media_name\nOne,Wire\nOne,Post\nOne,Wire\n');
    const [stored, copy] = [fingerprint('', 'One', ''), fingerprint('Post', 'One', '')];
    expect(rows.map(({ article }) => articleId(article))).toEqual([stored, copy, stored]);
  });
});

it('takes no subject for an outlet', async () => {
  const [{ article }] = await read('title,domain\nOne,politics\n');
  expect(article).toEqual({ title: 'One' });
});

it('tells a total from a headline that starts like one', async () => {
  const news = ['Total: 12 dead', 'Total eclipse draws crowds', 'Итого: 5 погибших'];
  const totals = ['Total articles: 3,', 'Total results,3', 'TOTAL (3 items),', 'Total,3 articles'];
  expect(await outline(['title,text', ...news.map((title) => `${title},`), ...totals].join('\n'))).toEqual(
    news,
  );
});
