import uPlot from '../lib/uplot/uPlot.esm.js';
import { bytes, count } from '../view/format.js';

const HEIGHT = 220;
const MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720];
const FONT = '11px Inter, system-ui, sans-serif';
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', hourCycle: 'h23' });
const doubling = (from) => Array.from({ length: 30 }, (_, power) => from * 2 ** power);
const RESOURCES = {
  memory: { title: 'Memory', format: bytes, steps: doubling(2 ** 27) },
  cores: { title: 'Cores', format: count, steps: doubling(1) },
};

/** Demand against capacity over time, for the `resource` that its attribute names. */
class DemandChart extends HTMLElement {
  #plot;
  #data = [[], [], [], []];
  #resizes = new ResizeObserver(() => this.#plot.setSize({ width: this.clientWidth, height: HEIGHT }));

  set history({ samples, limit, period }) {
    const resource = this.getAttribute('resource');
    const now = Date.now();
    const points = samples.map((sample) => (
      [Math.min(Math.max(Date.parse(sample.time), now - period), now), sample.capacity[resource], sample.demand[resource]]));
    // Nothing is known before the first sample, and the last holds until now.
    const whole = [[now - period, null, null], ...points, [now, ...(points.at(-1)?.slice(1) ?? [null, null])]];
    this.#data = [...[0, 1, 2].map((column) => whole.map((point) => point[column])), whole.map(() => limit[resource])];
    this.#plot?.setData(this.#data);
  }

  connectedCallback() {
    const { title, format, steps } = RESOURCES[this.getAttribute('resource')];
    const axis = { font: FONT, stroke: this.#colour('muted'), ticks: { show: false }, grid: { stroke: this.#colour('line'), width: 1 } };
    const line = (label, colour, rest) => ({
      label,
      stroke: this.#colour(colour),
      width: 2,
      paths: uPlot.paths.stepped({ align: 1 }),
      points: { show: false },
      ...rest,
    });
    this.#plot = new uPlot({
      title,
      width: this.clientWidth,
      height: HEIGHT,
      ms: 1,
      cursor: { show: false },
      legend: { live: false },
      scales: { y: { range: (plot, least, most) => [0, most * 1.1] } },
      axes: [
        { ...axis, incrs: MINUTES.map((minutes) => minutes * 60_000), space: 56, size: 30, values: (plot, ticks) => ticks.map(timeOfDay.format) },
        { ...axis, size: 60, incrs: steps, values: (plot, ticks) => ticks.map((tick) => format(tick)) },
      ],
      series: [
        {},
        line('Capacity', 'accent', { fill: this.#colour('accent-wash') }),
        line('Demand', 'series-2'),
        line('Limit', 'muted', { width: 1, dash: [4, 4] }),
      ],
    }, this.#data, this);
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#plot.destroy();
  }

  /** A canvas knows nothing of CSS variables, so the theme's colour is looked up at each drawing. */
  #colour(name) {
    return () => {
      this.style.caretColor = `var(--${name})`;
      return getComputedStyle(this).caretColor;
    };
  }
}

customElements.define('demand-chart', DemandChart);
