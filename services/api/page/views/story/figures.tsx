import { Disclosure, FirstFew, Section } from '../../components/controls.tsx';
import { LanguageTags, Quoted } from '../../components/text.tsx';
import type { Figure } from '../../shapes.ts';
import { reader } from '../../state/monitor.ts';
import { counted, dateAndTime, numeral } from '../../wording.ts';

const FIGURES_SHOWN = 2;

const KINDS = { revised: 'A later count replaced an earlier one', disputed: 'The reports disagree' };

function Value({ of: { value, articles, reports }, unit }: { of: Figure['values'][number]; unit?: string }) {
  return (
    <span class="value">
      <b>
        {numeral(value)}
        {unit && <small> {unit}</small>}
      </b>
      <span>
        <LanguageTags languages={[...new Set(reports.map(({ lang }) => lang))]} />
        {articles > reports.length && <small title="Only the first few reports are kept"> …</small>}
      </span>
      <small>{counted(articles, 'article')}</small>
    </span>
  );
}

function FigureItem({ figure: { id, kind, unit, values } }: { figure: Figure }) {
  const reports = values.flatMap(({ reports }) => reports);
  const example =
    reports.find(({ lang, translations }) => lang === reader.value || translations?.[reader.value]) ??
    reports[0];
  const summary = (
    <summary class="more" data-stop>
      {KINDS[kind]}: {counted(reports.length, 'quote')}
    </summary>
  );
  const quotes = () =>
    reports.map((report) => (
      <Quoted
        quote={report}
        notes={[<bdi class="flag">{report.figure}</bdi>, dateAndTime(report.published)]}
      />
    ));
  return (
    <div class="figure" data-kind={kind}>
      <p class="values">
        {values.map((value, index) => [
          index > 0 && <span class="between">{kind === 'revised' ? '→' : 'or'}</span>,
          <Value of={value} unit={unit} />,
        ])}
      </p>
      {example && <Quoted quote={example} />}
      <Disclosure name={`figure:${id}`} summary={summary}>
        {quotes}
      </Disclosure>
    </div>
  );
}

export function Figures({ figures }: { figures: readonly Figure[] }) {
  if (figures.length === 0) return null;
  return (
    <Section heading="Figures that differ">
      <FirstFew name="figures" items={figures} count={FIGURES_SHOWN}>
        {(figure) => <FigureItem key={figure.id} figure={figure} />}
      </FirstFew>
    </Section>
  );
}
