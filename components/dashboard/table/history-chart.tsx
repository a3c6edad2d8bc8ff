import { formatDateTime } from '../../../lib/core/base/text';
import type { ValueHistory } from '../../../lib/data/compare/history';
import { callTableWorker } from '../../../lib/data/download/call-table-worker';
import type { TableWorkerApi } from '../../../lib/data/download/table-worker';
import { useAsync } from '../../shared/controls/use-async';
import './history-chart.css';

const [WIDTH, HEIGHT, LEFT, EDGE, BOTTOM] = [520, 130, 64, 10, 24];

/** Draws a chart for each numeric value of a row that earlier runs have too. */
export function HistoryCharts(wanted: Parameters<TableWorkerApi['history']>[0]) {
  const { value: histories = [] } = useAsync(() => callTableWorker('history', wanted), [wanted.id, wanted.row]);
  return (
    <>
      {histories.map((history) => (
        <Chart key={history.column} {...history} />
      ))}
    </>
  );
}

function Chart({ column, points }: ValueHistory) {
  const values = points.flatMap(({ value }) => value ?? []);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [from = 0, to = 0] = [points[0]?.at, points.at(-1)?.at];
  const x = (at: number) => LEFT + ((at - from) / (to - from || 1)) * (WIDTH - LEFT - EDGE);
  const y = (value: number) => EDGE + (high > low ? (high - value) / (high - low) : 0.5) * (HEIGHT - BOTTOM - EDGE);
  // The line breaks where a run had no value.
  const line = points.map(({ at, value }, i) =>
    value === null ? '' : `${typeof points[i - 1]?.value === 'number' ? 'L' : 'M'}${x(at)} ${y(value)}`,
  );
  const caption = `${column} over ${points.length} runs: from ${values[0]?.toLocaleString()} to ${values.at(-1)?.toLocaleString()}`;
  return (
    <figure class="history">
      <figcaption>{caption}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={caption}>
        {[...new Set([low, high])].map((value) => (
          <g key={value}>
            <line x1={LEFT} x2={WIDTH - EDGE} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 10} y={y(value) + 4} text-anchor="end">
              {value.toLocaleString(undefined, { notation: Math.abs(value) < 1e6 ? 'standard' : 'compact' })}
            </text>
          </g>
        ))}
        <path d={line.join('')} />
        {points.map(
          ({ at, value }) =>
            value !== null && (
              <circle key={at} cx={x(at)} cy={y(value)} r={3.5}>
                <title>{`${value.toLocaleString()}, ${formatDateTime(at)}`}</title>
              </circle>
            ),
        )}
        <text x={LEFT} y={HEIGHT - 4}>
          {formatDateTime(from)}
        </text>
        <text x={WIDTH - EDGE} y={HEIGHT - 4} text-anchor="end">
          {formatDateTime(to)}
        </text>
      </svg>
    </figure>
  );
}
