import type { PanelResult } from '../../../../shared/api/dashboards.ts';

const HUES = Array.from({ length: 9 }, (_, index) => `--chart-${index + 1}`);
export const GREY = '--chart-10';

/** The name by which a query gathers its small series. */
const REMAINDER = 'Everything else';

export const seriesOf = ({ columns, rows }: PanelResult) =>
  columns.length > 2
    ? [...new Set(rows.map((row) => String(row[1])))]
    : columns.slice(-1).map(({ name }) => name);

/** Each panel's colours. A series of a bar chart keeps its colour wherever else it stands. */
export function seriesColours(panels: readonly PanelResult[]): Map<string, string>[] {
  const shared = new Map([[REMAINDER, GREY]]);
  const own = panels.map((panel) => {
    if (panel.type !== 'bar' && panel.type !== 'line') return undefined;
    const names = seriesOf(panel);
    const free = HUES.filter((hue) => !names.some((name) => shared.get(name) === hue));
    const colours = new Map(
      names.map((name, index) => [name, shared.get(name) ?? free.shift() ?? HUES[index % HUES.length]!]),
    );
    if (panel.type === 'bar' && panel.columns.length > 2)
      colours.forEach((hue, name) => shared.set(name, hue));
    return colours;
  });
  return own.map((colours) => colours ?? shared);
}
