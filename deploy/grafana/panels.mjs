// The parts that both dashboards are made of.
import * as bargauge from '@grafana/grafana-foundation-sdk/bargauge';
import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import * as prometheus from '@grafana/grafana-foundation-sdk/prometheus';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as table from '@grafana/grafana-foundation-sdk/table';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';

const variable = (name) => `\${${name}}`;
const DATASOURCE = { type: 'prometheus', uid: variable('datasource') };

/** A metric of the installation that the viewer chose, by its name after `crosswire_`. */
export const metric = (name, ...matchers) => `crosswire_${name}{${['job="$job"', ...matchers].join(',')}}`;

const sum = (by) => (by ? `sum by (${by}) ` : 'sum');
export const perSecond = (selector, by) => `${sum(by)}(rate(${selector}[$__rate_interval]))`;
export const perMinute = (selector, by) => `60 * ${perSecond(selector, by)}`;
export const inRange = (selector, by) => `round(${sum(by)}(increase(${selector}[$__range])))`;
export const quantile = (share, histogram, by) =>
  `histogram_quantile(${share}, ${perSecond(metric(`${histogram}_bucket`), by ? `le, ${by}` : 'le')})`;

const query = (expr, refId = 'A') =>
  new prometheus.DataqueryBuilder().datasource(DATASOURCE).refId(refId).expr(expr);

const described = (panel, { title, about, unit = 'short' }) =>
  panel.title(title).description(about).unit(unit).datasource(DATASOURCE);

const latest = () => new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']);

/** `colours` are pairs of a least value and the colour from there on. */
const thresholds = (base, colours = []) =>
  new dashboard.ThresholdsConfigBuilder()
    .mode(dashboard.ThresholdsMode.Absolute)
    .steps([[null, base], ...colours].map(([value, color]) => ({ value, color })));

/** One number, as of now. */
export function figure({ expr, colour = 'blue', colours, ...panel }) {
  return described(new stat.PanelBuilder(), panel)
    .span(4)
    .height(4)
    .withTarget(query(expr).instant())
    .reduceOptions(latest())
    .graphMode(common.BigValueGraphMode.None)
    .noValue('-')
    .thresholds(thresholds(colour, colours));
}

/** `series` has a query for each legend. */
export function chart({ series, stacked = false, span = 8, ...panel }) {
  const targets = Object.entries(series).map(([legend, expr], index) =>
    query(expr, String.fromCharCode(65 + index))
      .range()
      .legendFormat(legend),
  );
  return described(new timeseries.PanelBuilder(), panel)
    .span(span)
    .height(8)
    .targets(targets)
    .min(0)
    .fillOpacity(stacked ? 50 : 10)
    .stacking(
      new common.StackingConfigBuilder().mode(
        stacked ? common.StackingMode.Normal : common.StackingMode.None,
      ),
    )
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi))
    .legend(new common.VizLegendOptionsBuilder().showLegend(true));
}

/** A bar for each value of a label, the longest first. */
export function bars({ expr, label, ...panel }) {
  return described(new bargauge.PanelBuilder(), panel)
    .span(8)
    .height(8)
    .withTarget(query(`sort_desc(${expr})`).instant().legendFormat(`{{${label}}}`))
    .reduceOptions(latest())
    .orientation(common.VizOrientation.Horizontal)
    .displayMode(common.BarGaugeDisplayMode.Basic)
    .min(0)
    .thresholds(thresholds('blue'));
}

/** The stories of a gauge that has a series for each. */
export function storyTable({ gauge, height, none, ...panel }) {
  const headings = { title: 'Story', Value: 'Publishers', languages: 'Languages', link: 'Link' };
  const width = (value) => ({ id: 'custom.width', value });
  const open = { title: 'Open the story', url: variable('__value.raw'), targetBlank: true };
  return (
    described(new table.PanelBuilder(), panel)
      .span(24)
      .height(height)
      .noValue(none)
      .withTarget(
        query(`sort_desc(max by (title, languages, link) (${metric(gauge)}))`)
          .instant()
          .format(prometheus.PromQueryFormat.Table),
      )
      .withTransformation({
        id: 'organize',
        options: {
          excludeByName: { Time: true },
          indexByName: Object.fromEntries(Object.keys(headings).map((name, index) => [name, index])),
          renameByName: headings,
        },
      })
      .overrideByName('Publishers', [width(110)])
      .overrideByName('Languages', [width(220)])
      // The link has a column of its own, because some versions of Grafana leave a hidden one out of data links.
      .overrideByName('Link', [
        width(80),
        { id: 'links', value: [open] },
        {
          id: 'mappings',
          value: [{ type: 'regex', options: { pattern: '^.+$', result: { text: 'open' } } }],
        },
      ])
  );
}

/** `rows` has the panels of each row, under its title. */
export function dashboardOf({ name, about, from, rows }) {
  const builder = new dashboard.DashboardBuilder(`crosswire: ${name}`)
    .uid(`crosswire-${name}`)
    .description(about)
    .tags(['crosswire'])
    .readonly()
    .refresh('30s')
    .time({ from, to: 'now' })
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .link(
      new dashboard.DashboardLinkBuilder('crosswire')
        .type(dashboard.DashboardLinkType.Dashboards)
        .tags(['crosswire'])
        // The builder's default is a menu that Grafana 12.3 does not show.
        .placement(undefined)
        .includeVars(true),
    )
    .withVariable(
      new dashboard.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'),
    )
    .withVariable(
      new dashboard.QueryVariableBuilder('job')
        .label('Installation')
        .datasource(DATASOURCE)
        .query('label_values(crosswire_memory_bytes, job)')
        .refresh(dashboard.VariableRefresh.OnTimeRangeChanged),
    );
  let id = 0;
  for (const [title, panels] of Object.entries(rows)) {
    builder.withRow(new dashboard.RowBuilder(title).id(++id));
    for (const panel of panels) builder.withPanel(panel.id(++id));
  }
  return builder.build();
}
