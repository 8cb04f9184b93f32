import { post } from '../service/api.js';
import { attemptIfConfirmed } from '../view/actions.js';
import { bytes, count, duration, elapsed, size } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { badge, memoryGauge, table, unlessZero } from '../view/parts.js';
import { empty } from '../view/states.js';

const COLUMNS = [
  { title: 'Executor', cell: (executor) => html`<b>${executor.id}</b>` },
  { title: 'Tenant', cell: (executor) => executor.tenant },
  { title: 'Health', style: 'wide', cell: ({ state, delay }) => html`${badge(state)}<small class="lines">${delay}</small>` },
  { title: 'Size', cell: (executor) => size(executor.size) },
  { title: 'Memory granted to tasks', cell: ({ grantedMemory, taskMemory }) => memoryGauge('Memory granted', grantedMemory, taskMemory) },
  { title: 'Tasks', style: 'number', cell: (executor) => unlessZero(executor.runningTasks, count) },
  { title: 'Shuffle held', style: 'number', cell: (executor) => unlessZero(executor.heldShuffle, bytes) },
  { title: 'Start took', style: 'number', cell: ({ requested, ready }) => duration(elapsed(requested, ready)) },
  { title: 'Age', style: 'number', cell: ({ requested }) => duration(elapsed(requested)) },
  { title: html`<span class="unseen">Actions</span>`, style: 'action', cell: drainButton },
];

export function executorList(executors) {
  return executors.length
    ? table('Executors', COLUMNS, executors, ({ id }) => id)
    : empty('Scaled to zero', 'Executors start when a job needs them, and stop when they are idle.');
}

function drainButton({ id, state }) {
  const question = {
    question: `Drain ${id}?`,
    detail: 'It takes no more tasks, finishes those that it has, hands its shuffle output to storage, and stops.',
    yes: 'Drain',
    no: 'Keep it',
  };
  const drain = () => attemptIfConfirmed(question, () => post(`cluster/executors/${encodeURIComponent(id)}/drain`));
  return state === 'READY' ? html`<button aria-label="Drain ${id}" @click=${drain}>Drain</button>` : nothing;
}
