import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { primaryTag } from '../../libs/language/tags/index.ts';
import { detectLanguage } from '../../libs/language/text/index.ts';
import { Failure, messageOf } from '../../libs/platform/errors/index.ts';
import { parseFeed, readFeedList, readPage } from '../../libs/sources/feeds/index.ts';
import { commonest, type Rows } from './measure.ts';
import type { Rig } from './rig.ts';

const [file, field, passages] = [z.string(), z.string().nullish(), z.array(z.string())];
const FEED = z.object({ file, items: z.int(), firstTitle: field, firstLink: field, firstPublished: field });
const PAGE = z.object({ file, url: z.string(), mustContain: passages, mustNotContain: passages });

const plain = (text: string) => text.normalize('NFC').replace(/\s+/g, ' ');
const toSecond = (time?: string | null) => time && new Date(time).toISOString().slice(0, 19);

/** The rows of the lists, each with the saved document that it names. */
async function* documentsIn<T extends { file: string }>({ files }: Rig, schema: z.ZodType<T>) {
  for (const list of files) {
    try {
      for (const line of (await readFile(list, 'utf8')).trim().split('\n')) {
        const row = schema.parse(JSON.parse(line));
        yield [row, await readFile(join(dirname(list), row.file))] as const;
      }
    } catch (error) {
      throw new Failure(
        `${list}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      );
    }
  }
}

async function differences({ firstTitle, firstLink, ...row }: z.infer<typeof FEED>, bytes: Buffer, rig: Rig) {
  const options = { limits: rig.settings.limits };
  const entries: { title?: string; url?: string; published?: string | null }[] =
    (await readFeedList(bytes, options))?.feeds.map(({ name, url }) => ({ title: name, url })) ??
    (await parseFeed(bytes, options)).items.map(({ article }) => article);
  const { title, url, published } = entries[0] ?? {};
  return Object.entries({
    items: [entries.length, row.items],
    title: [title, firstTitle && plain(firstTitle)],
    // A link that is relative in the file is expected as written, and may be resolved.
    link: [url, (firstLink && !URL.canParse(firstLink) && URL.parse(firstLink, url)?.href) || firstLink],
    published: [toSecond(published), toSecond(row.firstPublished)],
  })
    .filter(([, [read, expected]]) => (read ?? null) !== (expected ?? null))
    .map(([name, pair]) => `${name} is ${pair.map((value) => JSON.stringify(value)).join(', not ')}`);
}

/** How many saved feeds and OPML files are read as expected, after a row for each that is not. */
export async function* feeds(rig: Rig): Rows {
  const tally = { what: 'read as expected', files: 0, of: 0 };
  for await (const [row, bytes] of documentsIn(rig, FEED)) {
    const fault = await differences(row, bytes, rig).then((all) => all.join('; '), messageOf);
    tally.of++;
    if (fault) yield { what: row.file, fault };
    else tally.files++;
  }
  yield tally;
}

/** How many passages of saved news pages are kept, after a row for each that is wrongly kept or lost. */
export async function* pages(rig: Rig): Rows {
  const wanted = { what: 'wanted passages', kept: 0, of: 0 };
  const unwanted = { what: 'unwanted passages', kept: 0, of: 0 };
  for await (const [{ file: what, url, mustContain, mustNotContain }, bytes] of documentsIn(rig, PAGE)) {
    const page = await readPage(bytes, { url, limits: rig.settings.limits }).catch(messageOf);
    if (typeof page === 'string') yield { what, fault: page };
    for (const passage of [...mustContain, ...mustNotContain]) {
      const isKept = typeof page !== 'string' && plain(page.text).includes(plain(passage));
      const tally = mustContain.includes(passage) ? wanted : unwanted;
      tally.of++;
      tally.kept += Number(isKept);
      if (isKept !== (tally === wanted)) yield { what, fault: `${isKept ? 'kept' : 'lost'} "${passage}"` };
    }
  }
  yield* [wanted, unwanted];
}

/** How often detection finds the `lang` that an article comes with. */
export async function* language(rig: Rig): Rows {
  const articles = rig.articles.filter(({ lang }) => lang);
  for (const [what, lines] of Object.entries({ 'title and text': undefined, 'title alone': 1 })) {
    const wrong = [];
    for (const { title = '', text = '', lang = '' } of articles) {
      const found = await detectLanguage(`${title}\n${text}`.trim().split('\n', lines).join('\n'));
      if (found !== primaryTag(lang)) wrong.push(`${lang} as ${found}`);
    }
    const worst = commonest(wrong).map(({ value, length }) => `${length} ${value}`);
    yield {
      what,
      right: articles.length - wrong.length,
      of: articles.length,
      worst: worst.slice(0, 5).join(', '),
    };
  }
}
