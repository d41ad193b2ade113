import { Failure } from '../../platform/errors/index.ts';
import { columnKey, findHeader, type Header } from '../tables/index.ts';
import { KNOWN_COLUMNS, NEEDED_COLUMNS } from './fields.ts';
import { LIST_KEY } from './json.ts';

export type Format =
  | { kind: 'json-lines' | 'feed' | 'text' }
  | { kind: 'json'; wrapped: boolean }
  | { kind: 'table'; header: Header };

/** How much of a file's start shows its format. */
const START_BYTES = 65_536;

/** Comments, and the fence of code that was copied from a document. */
const PREAMBLE = /^(?:(?:#|\/\/|`{3}).*\s*){1,100}/;
const JSON_FEED = /"version"\s*:\s*"https?:\\?\/\\?\/jsonfeed\.org/;
const ARTICLE_KEY = new RegExp(`"(${NEEDED_COLUMNS.join('|')})"\\s*:`, 'i');
const WRAPPER = new RegExp(`${LIST_KEY}\\[\\s*[{\\]]`);

const OTHER_FILES: [start: RegExp, what: string][] = [
  [
    /^(\ufffd|Ð)(\ufffd|Ï)\p{Cc}/u,
    'an .xls spreadsheet, or one with a password: save it as .xlsx or CSV, with none',
  ],
  [/^%PDF-/, 'a PDF file: save its text as .txt'],
  [/^PAR1/, 'a Parquet file: export it as JSON Lines or CSV'],
  [/^([ -~\t\r\n]\0){4}/u, 'UTF-16 with no byte-order mark: read it with --encoding utf-16le'],
  [/^(\0[ -~\t\r\n]){4}/u, 'UTF-16 with no byte-order mark: read it with --encoding utf-16be'],
  [
    /^\0|^(?=.{0,200}\0).{0,200}[^\P{Cc}\s\0]/su,
    'not text: an archive is JSON Lines, JSON, CSV, .xlsx or a feed, and may be gzipped',
  ],
];

/** One line of JSON is enough, so that a pipe which stays open is read as it fills. */
export function showsFormat(start: Buffer): boolean {
  return start.length >= START_BYTES || /^\{.*\}\r?\n/.test(start.toString('latin1'));
}

/** Tells the format by the content. The name only says whether prose may be an article. */
export function formatOf(start: string, file: string, plainText = false): Format {
  const text = start.trimStart();
  if (text === '' && start.length < START_BYTES / 2) throw new Failure('it is empty');
  if (/^\0?<\0?[?!\p{L}]/u.test(text)) return { kind: 'feed' };
  const other = OTHER_FILES.find(([pattern]) => pattern.test(text));
  if (other) throw new Failure(`it is ${other[1]}`);
  const json = text.replace(PREAMBLE, '');
  if (/^(\{\s*["}]|\[\s*([{\]]|$))/.test(json)) return jsonFormat(json);

  const name = file.replace(/\.gz$/i, '');
  const isData = /\.(csv|tsv|json|jsonl|ndjson|xml|rss|atom)$/i.test(name);
  const mayBeProse = /\.(txt|text|md)$/i.test(name) || (plainText && !isData);
  const header = findHeader(start, NEEDED_COLUMNS, KNOWN_COLUMNS);
  // In prose, a line such as "Summary" is a heading.
  if (header && (!mayBeProse || isPlainlyHeader(header))) return { kind: 'table', header };
  if (/^\{ ?"/m.test(text) || /\.(jsonl|ndjson)$/i.test(name)) return { kind: 'json-lines' };
  if (/<(rss|feed|rdf:RDF)[\s>]/.test(text)) return { kind: 'feed' };
  if (mayBeProse) return { kind: 'text' };
  if (text.startsWith('[')) return { kind: 'json', wrapped: false };
  const first = JSON.stringify(/^.{0,80}/.exec(text)?.[0]);
  throw new Failure(
    `it is not JSON or a feed, and has no header with a "title" or "text" column: it starts ${first}`,
  );
}

function isPlainlyHeader({ columns }: Header): boolean {
  return columns.filter((name) => KNOWN_COLUMNS.includes(columnKey(name))).length > 1;
}

function jsonFormat(text: string): Format {
  if (text.startsWith('[')) return { kind: 'json', wrapped: false };
  const list = text.search(WRAPPER);
  if (JSON_FEED.test(text) || (list >= 0 && /"(feed_url|content_html|content_text)"\s*:/.test(text))) {
    return { kind: 'feed' };
  }
  if (list >= 0 && isWrapper(text.slice(0, list), text.slice(list))) return { kind: 'json', wrapped: true };
  const isIndented = /^[^\r\n]*[{,[][ \t]*[\r\n]\s*"/.test(text);
  return isIndented ? { kind: 'json', wrapped: false } : { kind: 'json-lines' };
}

/** Whether an object only holds a list of articles, and is not itself an article that has a list in it. */
function isWrapper(before: string, fromList: string): boolean {
  if (/"(text|url|published)"\s*:|\}\s*\{/i.test(before)) return false;
  const flatList = /^[^[]*\[([^[\]]*)\]\s*[,}]/.exec(fromList)?.[1];
  const holdsArticles = ARTICLE_KEY.test(flatList ?? fromList);
  return holdsArticles || !ARTICLE_KEY.test(before + fromList);
}
