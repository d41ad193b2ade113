import type { Limits } from '../../settings/index.ts';

/** What Readability finds in a page. What it does not find is empty. */
export async function extract(html: string, _limits: Limits) {
  const [{ Readability }, { parseHTML }] = await Promise.all([
    import('@mozilla/readability'),
    import('linkedom'),
  ]);
  const { document } = parseHTML(html);
  const canonical = document.querySelector('link[rel=canonical]')?.getAttribute('href') ?? '';
  const found = new Readability(document).parse();
  return {
    content: found?.content ?? '',
    title: found?.title ?? '',
    siteName: found?.siteName ?? '',
    lang: found?.lang ?? '',
    published: found?.publishedTime ?? '',
    canonical,
  };
}
