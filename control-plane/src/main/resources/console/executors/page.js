// The executors, and what the autoscaler has done about them.

import { withQuery } from '../service/api.js';
import { links } from '../view/address.js';
import { bytes, count, size, time } from '../view/format.js';
import { html } from '../view/html.js';
import { badge, choices, figures, table } from '../view/parts.js';
import { empty, loaded } from '../view/states.js';
import './demand-chart.js';
import { executorList } from './list.js';

const MINUTE = 60_000;
const PERIODS = { '5m': 5 * MINUTE, '1h': 60 * MINUTE, '6h': 360 * MINUTE, '24h': 1440 * MINUTE };
const MOST_DECISIONS = 100;
// All that the service keeps. With fewer, a busy cluster's chart would lose the start of its period.
const MOST_SAMPLES = 10_000;
const REDRAWS_PER_PERIOD = 150;
const JOB_ID = /\b(\d{8}-[0-9a-f]{12})\b/;

const DECISION_COLUMNS = [
  { title: 'Time', cell: (decision) => time(decision.time) },
  { title: 'Action', cell: (decision) => badge(decision.action) },
  { title: 'Executor', cell: (decision) => decision.executor },
  { title: 'Size', cell: (decision) => size(decision.size) },
  { title: 'Reason', style: 'wide lines', cell: reason },
];

export default function executorsPage(page) {
  page.title = 'Executors';

  return () => {
    const period = Object.keys(PERIODS).find((name) => name === page.query.period) ?? '5m';
    const cluster = page.load('cluster', 'cluster', 1000);
    const history = (limit) => withQuery('cluster/history', { period: `PT${PERIODS[period] / MINUTE}M`, limit });
    const whole = page.load('whole history', history(MOST_SAMPLES), Math.min(PERIODS[period] / REDRAWS_PER_PERIOD, MINUTE));
    const latest = page.load('latest history', history(MOST_DECISIONS), 2000);
    return html`
      <header class="heading"><h1>Executors</h1></header>
      ${loaded(cluster, (status) => html`
        ${summary(status)}
        <section class="card">
          <header><h2>Now</h2><small>Size classes: ${status.classes.map(size).join(' · ')}</small></header>
          ${executorList(status.executors)}
        </section>
        <section class="card">
          <header>
            <h2>Demand and capacity</h2>
            ${choices('segments', 'Period', Object.keys(PERIODS).map((name) => (
              { label: name, href: links.executors({ period: name }), current: name === period })))}
          </header>
          ${loaded(whole, ({ samples }) => charts(samples, status.limit, PERIODS[period]))}
        </section>
        <section class="card">
          <header><h2>The autoscaler's decisions</h2></header>
          ${loaded(latest, ({ decisions }) => (decisions.length
            ? table('Decisions', DECISION_COLUMNS, decisions.toReversed())
            : empty('None in this period', 'Each start, drain and stop is listed here with its reason.')))}
        </section>`)}`;
  };
}

function summary({ limit, demand, waitingTasks, executors }) {
  const sum = (part) => executors.reduce((total, executor) => total + part(executor), 0);
  return figures([
    ['Executors', count(executors.length), `${count(sum(({ state }) => Number(state === 'READY')))} ready`],
    ['Memory', bytes(sum((executor) => executor.size.memory)), `${bytes(demand.memory)} wanted, limit ${bytes(limit.memory)}`],
    ['Cores', count(sum((executor) => executor.size.cores)), `${count(demand.cores)} wanted, limit ${count(limit.cores)}`],
    ['Running tasks', count(sum((executor) => executor.runningTasks)), `${count(waitingTasks)} waiting for room`],
  ]);
}

function reason(decision) {
  return decision.reason.split(JOB_ID).map((part, index) => (index % 2 ? html`<a href=${links.job(part)}>${part}</a>` : part));
}

function charts(samples, limit, period) {
  return html`
    <div class="body charts">
      <demand-chart resource="memory" .history=${{ samples, limit, period }}></demand-chart>
      <demand-chart resource="cores" .history=${{ samples, limit, period }}></demand-chart>
    </div>`;
}
