import { expect, it } from 'vitest';
import type { Open } from '../support/browser.ts';
import { PHONE, startSite, writeDesk } from './site.ts';

const LONG = 'Long'.repeat(20);

/** Runs in the page. Gives what is too wide for a phone, or too small to read or to hit. */
function misfits(): string[] {
  const found = document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : [];
  for (const element of document.querySelectorAll<HTMLElement>('body *')) {
    if (!element.checkVisibility()) continue;
    const { width, height } = element.getBoundingClientRect();
    const name = `${element.tagName}.${element.className} ${element.textContent!.slice(0, 30)}`;
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (hasText && Number.parseFloat(getComputedStyle(element).fontSize) < 12)
      found.push(`small text: ${name}`);
    const isControl = element.matches(
      'button, select, summary, nav a, .button, .check, .title, input:not(.check *)',
    );
    if (isControl && Math.min(width, height) < 43.5) found.push(`small target: ${name}`);
    if (element.matches('dialog') && element.scrollWidth > element.clientWidth)
      found.push('the dialog is too wide');
  }
  return found;
}

export function phoneTests(open: Open): void {
  it('fits a phone on every view, with long names, and with text and targets of a usable size', async () => {
    const { signedIn, writer, post } = await startSite();
    await writeDesk(writer);
    await writer.write('ferry', [{ title: LONG, source: LONG }]);
    await writer.alert('ferry', 'surge');
    await post('feeds', { url: `https://example.org/${LONG}`, name: LONG + LONG });
    await post('watches', { name: LONG, query: `ferry OR ${LONG}` });
    const page = await open(signedIn('/'), PHONE);
    const views: [toClick: string, toSee: string][] = [
      ['.filters > summary', '.facet'],
      ['.strip a', '.timeline'],
      ['.row .title', '.claim'],
      ['[data-kind=entity]', '.timeline'],
      ['.sections [href="/briefing"]', '.entry'],
      ['.sections [href="/subjects"]', '.ranked'],
      ['.sections [href="/alerts"]', '.alert'],
      ['.sections [href="/feeds"]', '.feeds'],
      ['.sections [href="/watches"]', '.catch'],
      ['.card button', '.preview .catch'],
    ];
    for (const [toClick, toSee] of views) {
      await page.locator(toClick).first().click();
      await page.locator(toSee).first().waitFor();
      expect([toClick, await page.evaluate(misfits)]).toEqual([toClick, []]);
    }
  });
}
