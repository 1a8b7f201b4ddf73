import type { EChartsCoreOption } from 'echarts/core';
import type { Cell } from '../../../../shared/api/dashboards.ts';
import { monthsIn } from '../../../../shared/period.ts';
import { formatMoney } from '../../../ui/format.ts';
import { formatLabel, formatValue, isDate, isMonth, type Shown } from '../figures.ts';
import { GREY, seriesOf } from './colours.ts';

/** What a mark carries of the result. */
export interface Point {
  row?: Cell[];
}

const shortMonths = new Intl.DateTimeFormat(undefined, { month: 'short', timeZone: 'UTC' });
const compact = { notation: 'compact', maximumFractionDigits: 1, minimumFractionDigits: 0 } as const;

/** The room beside a flow for its names, with their figures or without. */
const WIDE_MARGIN = 160;
const NARROW_MARGIN = 100;
const LONGEST_NAME = 16;

const token = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name);

/** An element with text nodes, because ECharts would read a string as HTML. */
function tooltip(shown: Shown, row: Cell[] | undefined): HTMLElement | undefined {
  if (!row) return undefined;
  const [box, figure] = [document.createElement('div'), document.createElement('strong')];
  figure.textContent = formatValue(shown, row.at(-1)!);
  const labels = row.slice(0, -1).map(formatLabel);
  box.append(labels.join(shown.panel.type === 'flow' ? ' → ' : ' · '), document.createElement('br'), figure);
  return box;
}

/** Months and days run in order, and a month with no rows keeps its place. */
function labelsOf(rows: Cell[][]): string[] {
  const labels = [...new Set(rows.map(([label]) => String(label)))];
  if (labels.every(isDate)) return labels.toSorted();
  if (!labels.every(isMonth)) return labels;
  const sorted = labels.toSorted();
  return monthsIn({ from: sorted[0]!, to: sorted.at(-1)! }).toReversed();
}

function axisOption({ panel, currency, colours, onDrill }: Shown): EChartsCoreOption {
  const labels = labelsOf(panel.rows);
  const names = seriesOf(panel);
  const places = new Map(labels.map((label, index) => [label, index]));
  const bySeries = Map.groupBy(panel.rows, (row) => (row.length > 2 ? String(row[1]) : names[0]));
  const axisLabel = { color: token('--text-muted'), fontSize: 11, hideOverlap: true };
  const inOneYear = labels.length <= 12 && labels.every(isMonth);
  const look =
    panel.type === 'bar'
      ? {
          stack: 'all',
          barMaxWidth: 62,
          barCategoryGap: '28%',
          itemStyle: { borderColor: token('--bg'), borderWidth: labels.length > 40 ? 0 : 0.75 },
        }
      : { symbol: 'circle', symbolSize: labels.length > 40 ? 3 : 6, lineStyle: { width: 2 } };
  return {
    grid: { left: 0, right: 4, top: 8, bottom: 4, outerBoundsMode: 'same' },
    xAxis: {
      type: 'category',
      data: labels,
      axisTick: { show: false },
      axisLine: { lineStyle: { color: token('--border-strong') } },
      axisLabel: {
        ...axisLabel,
        formatter: (label: string) => (inOneYear ? shortMonths.format(new Date(label)) : formatLabel(label)),
      },
    },
    yAxis: {
      splitNumber: 4,
      splitLine: { lineStyle: { color: token('--border') } },
      axisLabel: {
        ...axisLabel,
        formatter: (value: number) => formatMoney(value, panel.format === 'money' ? currency : null, compact),
      },
    },
    series: names.map((name) => ({
      ...look,
      type: panel.type,
      color: token(colours.get(name) ?? GREY),
      cursor: onDrill ? 'pointer' : 'default',
      emphasis: { focus: 'series' },
      blur: { itemStyle: { opacity: 0.35 }, lineStyle: { opacity: 0.25 } },
      data: bySeries
        .get(name)!
        .filter((row) => row.at(-1) !== null)
        .map((row) => ({ value: [places.get(String(row[0]))!, Number(row.at(-1))], row }))
        .toSorted((a, b) => a.value[0]! - b.value[0]!),
    })),
  };
}

const shortened = (name: string) =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;

function flowOption(shown: Shown, width: number): EChartsCoreOption {
  const margin = width >= WIDE_MARGIN * 3.4 ? WIDE_MARGIN : NARROW_MARGIN;
  const { rows } = shown.panel;
  const rowsAt = (side: number, name: string) => rows.filter((row) => String(row[side]) === name);
  const names = [...new Set(rows.flatMap((row) => row.slice(0, 2).map(String)))];
  const colourOf = (name: string) => token(shown.colours.get(name) ?? '--accent');
  const data = names.map((name) => {
    const [leaving, arriving] = [rowsAt(0, name), rowsAt(1, name)];
    // An end with one flow stands for that flow, and shows its figure.
    const [row] = leaving.length + arriving.length === 1 ? [...leaving, ...arriving] : [];
    const figure = row ? `  ${formatValue(shown, row[2]!)}` : '';
    const text = shortened(formatLabel(name)) + (margin === WIDE_MARGIN ? figure : '');
    const position = leaving.length === 0 ? 'right' : 'left';
    return { name, row, itemStyle: { color: colourOf(name) }, label: { position, formatter: () => text } };
  });
  const links = rows.map((row) => ({
    source: String(row[0]),
    target: String(row[1]),
    value: Number(row[2]),
    row,
    lineStyle: { color: colourOf(String(row[1])), opacity: shown.colours.has(String(row[1])) ? 0.34 : 0.14 },
  }));
  const frame = {
    left: margin - 16,
    right: margin,
    top: 6,
    bottom: 6,
    nodeWidth: 6,
    nodeGap: 11,
    layoutIterations: 0,
  };
  const label = { color: token('--text'), fontSize: 11, textBorderWidth: 0 };
  return {
    series: {
      type: 'sankey',
      ...frame,
      draggable: false,
      itemStyle: { borderRadius: 2 },
      label,
      data,
      links,
    },
  };
}

export const chartOption = (shown: Shown, width: number): EChartsCoreOption => ({
  animation: false,
  textStyle: { fontFamily: token('--font') },
  tooltip: {
    confine: true,
    backgroundColor: token('--bg-raised'),
    borderColor: token('--border-strong'),
    textStyle: { color: token('--text'), fontSize: 12 },
    formatter: ({ data }: { data: Point }) => tooltip(shown, data.row),
  },
  ...(shown.panel.type === 'flow' ? flowOption(shown, width) : axisOption(shown)),
});
