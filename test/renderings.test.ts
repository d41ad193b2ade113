import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { serveWith } from '../services/api/fixtures/served.ts';
import { renderComparison } from '../services/cli/render/comparison.ts';
import { COLUMNS, writeManyClaims } from './support/many-claims.ts';

/** The sections of a text that hold claims. `claim` is what begins the line of each. */
function columnsIn(sections: string[], claim: RegExp) {
  return sections.flatMap((section) => {
    const claims = section.split(claim).flatMap((lines) => {
      const quotes = lines.match(/Fact \S+ told in \w+/g);
      return quotes ? [[...quotes]] : [];
    });
    return claims.length > 0 ? [[section.split('\n')[0], claims]] : [];
  });
}

// The page is held to the same columns in page.test.ts.
describe('every claim of a story is in its column, with all its quotes', () => {
  const exported = async (format: string) =>
    (await (await serveWith(writeManyClaims)).request(`/api/v1/stories/many/export?format=${format}`)).text();

  it('on the terminal, which keeps to the word budget unless all are asked for', async () => {
    const story = await (await serveWith(writeManyClaims)).get('stories/many');
    const shown = (all: boolean) => columnsIn(renderComparison(story, 'en', { all }).split('\n\n'), /•/);
    expect(shown(true)).toEqual(COLUMNS);
    expect(shown(false)).toEqual([
      ['Shared', [['Fact pair-c told in en']]],
      ['Only in French', [['Fact fr-d told in fr'], ['Fact fr-b told in fr']]],
      ['Only in Arabic', [['Fact ar-f told in ar']]],
    ]);
  });

  it('in Markdown, with what its verdict rests on', async () => {
    const text = await exported('md');
    expect(columnsIn(text.split(/^## /m), /^- /m)).toEqual(COLUMNS);
    expect(text).toContain('(in French, English; not in Chinese; cannot tell for Arabic, Spanish)');
    expect(text).toContain('- Spanish: 1 article, 1 publisher, 0 full texts, from ');
  });

  it('in CSV', async () => {
    const columns: Record<string, Record<string, string[]>> = {};
    for (const { section, claim, quote } of parse<any>(await exported('csv'), { columns: true, bom: true })) {
      if (claim)
        columns[section] = { ...columns[section], [claim]: [...(columns[section]?.[claim] ?? []), quote] };
    }
    expect(Object.entries(columns).map(([heading, claims]) => [heading, Object.values(claims)])).toEqual(
      COLUMNS,
    );
  });
});
