import { disclosure, firstFew } from '../../components/controls.ts';
import { languageTag, quoted } from '../../components/text.ts';
import { type Child, h } from '../../dom.ts';
import type { Figure } from '../../shapes.ts';
import { counted, dateAndTime, numeral } from '../../wording.ts';

const FIGURES_SHOWN = 2;

const KINDS = { revised: 'A later count replaced an earlier one', disputed: 'The reports disagree' };

function valueBox(
  { value, articles, reports }: Figure['values'][number],
  unit: string | undefined,
): HTMLElement {
  const languages = [...new Set(reports.map(({ lang }) => lang))];
  return h(
    'span.value',
    h('b', numeral(value), unit && h('small', ` ${unit}`)),
    h(
      'span.tags',
      languages.map((lang) => languageTag(lang)),
      articles > reports.length && h('small', { title: 'Only the first few reports are kept' }, '…'),
    ),
    h('small', counted(articles, 'article')),
  );
}

function figureItem({ id, kind, unit, values }: Figure, reader: string): HTMLElement {
  const reports = values.flatMap(({ reports }) => reports);
  const example =
    reports.find(({ lang, translations }) => lang === reader || translations?.[reader]) ?? reports[0];
  const between = () => h('span.between', kind === 'revised' ? '→' : 'or');
  const quotes = () =>
    reports.map((report) =>
      quoted(report, reader, h('b', h('bdi', report.figure)), dateAndTime(report.published)),
    );
  return h(
    'div.figure',
    { 'data-kind': kind },
    h(
      'p.values',
      values.map((value, index) => [index > 0 && between(), valueBox(value, unit)]),
    ),
    example && quoted(example, reader),
    disclosure(
      `figure:${id}`,
      h('summary.more', { 'data-stop': true }, `${KINDS[kind]}: ${counted(reports.length, 'quote')}`),
      quotes,
    ),
  );
}

export function figureList(figures: readonly Figure[], reader: string): Child {
  return (
    figures.length > 0 && firstFew('figures', figures, FIGURES_SHOWN, (figure) => figureItem(figure, reader))
  );
}
