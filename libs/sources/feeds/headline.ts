/** What stands between a headline and the name of its outlet. */
const SEPARATORS = [' - ', ' – ', ' — ', ' | '];

interface Signed {
  title?: string;
  source?: string;
}

/** Whether a link leads through Google News, which ends every headline with " - " and its outlet. */
export function isGoogleNews(link = ''): boolean {
  return URL.parse(link)?.hostname === 'news.google.com';
}

/** An aggregator's headline apart from the outlet's name that it ends with. */
export function unsigned({ title, source }: Signed, link?: string): Signed {
  const cut = isGoogleNews(link) ? (title?.lastIndexOf(' - ') ?? -1) : -1;
  const outlet = source ?? (cut > 0 ? title?.slice(cut + 3) : undefined);
  const ending = outlet && SEPARATORS.map((mark) => mark + outlet).find((end) => title?.endsWith(end));
  return { title: (ending && title?.slice(0, -ending.length)) || title, source: outlet };
}
