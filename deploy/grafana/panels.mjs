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

const LINK = [
  { id: 'custom.width', value: 70 },
  { id: 'links', value: [{ title: 'Open the story', url: variable('__value.raw'), targetBlank: true }] },
  { id: 'mappings', value: [{ type: 'regex', options: { pattern: '^.+$', result: { text: 'open' } } }] },
];

function propertiesOf({ label, width, unit, wraps, colours }) {
  // The link has a column of its own, because some versions of Grafana leave a hidden one out of data links.
  if (label === 'link') return LINK;
  return [
    width && { id: 'custom.width', value: width },
    unit && { id: 'unit', value: unit },
    // Later versions of Grafana migrate this to an option of its own.
    wraps && { id: 'custom.cellOptions', value: { type: 'auto', wrapText: true } },
    colours && { id: 'custom.cellOptions', value: { type: 'color-text' } },
    colours && { id: 'thresholds', value: thresholds('text', colours).build() },
  ].filter(Boolean);
}

/**
 * Each of `columns`, under its heading, shows a `label` or the value of an `expr`. Grafana joins the queries' rows by
 * the labels that all of them have. Those in `hidden` serve only for that.
 */
export function tableOf({
  columns,
  hidden = [],
  sortBy,
  descending = false,
  span = 24,
  height,
  none,
  ...panel
}) {
  const queried = Object.values(columns).filter(({ expr }) => expr);
  const refIdOf = (column) => String.fromCharCode(65 + queried.indexOf(column));
  const fieldOf = (column) => column.label ?? (queried.length > 1 ? `Value #${refIdOf(column)}` : 'Value');
  const fields = Object.entries(columns).map(([heading, column]) => [fieldOf(column), heading]);
  const builder = described(new table.PanelBuilder(), panel)
    .span(span)
    .height(height)
    .noValue(none)
    .targets(
      queried.map((column) =>
        query(column.expr, refIdOf(column)).instant().format(prometheus.PromQueryFormat.Table),
      ),
    )
    .withTransformation({ id: 'merge', options: {} })
    .withTransformation({
      id: 'organize',
      options: {
        excludeByName: Object.fromEntries(['Time', ...hidden].map((name) => [name, true])),
        indexByName: Object.fromEntries(fields.map(([field], index) => [field, index])),
        renameByName: Object.fromEntries(fields),
      },
    })
    .sortBy([new common.TableSortByFieldStateBuilder().displayName(sortBy).desc(descending)]);
  for (const [heading, column] of Object.entries(columns)) {
    // `none` is for an empty table, and would else stand in every empty cell too.
    builder.overrideByName(heading, [...propertiesOf(column), { id: 'noValue', value: '-' }]);
  }
  return builder;
}

/** A choice of several values, or of all, among those that a `filter` has on the wall. */
export function wallFilter(name, label) {
  return (
    new dashboard.QueryVariableBuilder(name)
      .label(label)
      .datasource(DATASOURCE)
      .query(`label_values(${metric('wall_choices', `filter="${name}"`)}, choice)`)
      .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
      .sort(dashboard.VariableSort.AlphabeticalAsc)
      .multi(true)
      .includeAll(true)
      // Also the stories that have no value at all.
      .allValue('.*')
      .current({ text: 'All', value: '$__all' })
  );
}

/** `rows` has the panels of each row, under its title. */
export function dashboardOf({ name, about, from, variables = [], rows }) {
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
  for (const each of variables) builder.withVariable(each);
  let id = 0;
  for (const [title, panels] of Object.entries(rows)) {
    builder.withRow(new dashboard.RowBuilder(title).id(++id));
    for (const panel of panels) builder.withPanel(panel.id(++id));
  }
  return builder.build();
}
