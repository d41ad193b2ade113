import { expect, it } from 'vitest';
import { asHtml } from './index.ts';

it("sets an outlet's name apart from the direction of its line, and links only to the web", () => {
  const html = asHtml([
    { kind: 'note', pieces: [{ text: 'صدى <b>', link: 'javascript:alert(1)' }, ' · 5 publishers'] },
  ]);
  expect(html).toContain('<span dir="auto">صدى &lt;b&gt;</span> · 5 publishers');
  expect(html).not.toContain('href');
});
