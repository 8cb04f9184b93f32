import { withQuery } from '../service/api.js';
import { changed } from '../view/address.js';
import { bytes, count, duration, elapsed, time } from '../view/format.js';
import { html } from '../view/html.js';
import { badge, choices, pager, table, unlessZero } from '../view/parts.js';
import { empty, loaded } from '../view/states.js';

const LIMIT = 20;
const SORTS = { time: 'Longest', memory: 'Most memory', failed: 'Failed first', task: 'In order' };

const COLUMNS = [
  { title: 'Task', cell: ({ id }) => `${id.task}${id.attempt ? `, retry ${id.attempt}` : ''}` },
  { title: 'Executor', cell: (attempt) => attempt.executor },
  { title: 'State', style: 'wide', cell: state },
  { title: 'Started', cell: (attempt) => time(attempt.started) },
  { title: 'Time', style: 'number', cell: (attempt) => duration(elapsed(attempt.started, attempt.ended)) },
  { title: 'Rows out', style: 'number', cell: (attempt) => count(attempt.rows) },
  { title: 'Memory used', style: 'number', cell: (attempt) => unlessZero(attempt.metrics.peakMemory, bytes) },
  { title: 'Granted', style: 'number', cell: (attempt) => bytes(attempt.memory) },
  { title: 'Spilled', style: 'number', cell: (attempt) => unlessZero(attempt.metrics.spilledBytes, bytes) },
];

/** A page of one stage's attempts, with the error of each that failed. */
export function attempts(page, job, { status: { id: stage }, retries }, every) {
  const offset = Number(page.query.offset) || 0;
  const sort = page.query.sort ?? (retries || job.state === 'FAILED' ? 'failed' : 'time');
  const query = { stage, sort, order: sort === 'task' ? 'ascending' : 'descending', offset, limit: LIMIT };
  const resource = page.load(`attempts ${stage}`, withQuery(`jobs/${job.id}/attempts`, query), every);
  return html`
    <section class="card">
      <header>
        <h2>Tasks of stage ${stage}</h2>
        ${choices('segments', 'Order of tasks', Object.entries(SORTS).map(([name, label]) => (
          { label, href: changed({ stage, sort: name, offset: null }), current: name === sort })))}
      </header>
      ${loaded(resource, ({ attempts: shown, total }) => (total ? html`
        ${table('Tasks', COLUMNS, shown)}
        ${pager({ offset, shown: shown.length, limit: LIMIT, total }, (next) => changed({ stage, offset: next }))}`
        : empty('No task has started', 'Each attempt at a task is listed here.')))}
    </section>`;
}

function state({ ended, failure }) {
  if (!failure) {
    return badge(ended ? 'SUCCEEDED' : 'RUNNING');
  }
  return failure.code === 'CANCELLED'
    ? badge('CANCELLED')
    : html`${badge('FAILED')}<small class="lines">${failure.message}</small>`;
}
