import { BarChart, LineChart, SankeyChart } from 'echarts/charts';
import { GridComponent, TooltipComponent } from 'echarts/components';
import { type ECharts, init, use as register } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { type CSSProperties, useDeferredValue, useEffect, useEffectEvent, useRef } from 'react';
import { useIsDark } from '../../../ui/media-query.ts';
import { drillInto, formatLabel, type Shown } from '../figures.ts';
import { chartOption, type Point } from './chart-options.ts';
import styles from './panels.module.css';

register([BarChart, LineChart, SankeyChart, GridComponent, TooltipComponent, SVGRenderer]);

export function Chart(shown: Shown) {
  const { panel, colours } = shown;
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts>(undefined);
  const isDark = useIsDark();
  const onClick = useEffectEvent((point?: Point) => point?.row && drillInto(shown, point.row));
  const draw = useEffectEvent(() =>
    chart.current!.setOption(chartOption(shown, chart.current!.getWidth()), true),
  );

  useEffect(() => {
    const made = (chart.current = init(element.current));
    made.on('click', ({ data }) => onClick(data as Point));
    const observer = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = made.getDom();
      if (clientWidth === made.getWidth() && clientHeight === made.getHeight()) return;
      made.resize();
      draw();
    });
    observer.observe(element.current!);
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, []);
  // New figures show without waiting for the charts, which are slow to draw.
  const drawn = useDeferredValue(panel);
  useEffect(() => draw(), [drawn, isDark]);

  return (
    <>
      <div className={styles.chart}>
        <div ref={element} aria-hidden />
      </div>
      {panel.type !== 'flow' && panel.columns.length > 2 && (
        <ul className={styles.legend}>
          {[...colours].map(([name, token]) => (
            <li key={name} style={{ '--colour': `var(${token})` } as CSSProperties}>
              {formatLabel(name)}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
