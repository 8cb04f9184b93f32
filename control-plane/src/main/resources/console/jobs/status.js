// What any page says of a job's status.

import { post } from '../service/api.js';
import { attemptIfConfirmed } from '../view/actions.js';
import { count, elapsed, plural } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { badge, meter, tone, unlessZero } from '../view/parts.js';

const CLIENTS = new Map([['http', 'REST API'], ['sdk', 'SDK']]);

/** A job's detail, kept up to date until the job ends. */
export function loadDetail(page, id) {
  return page.load(`job ${id}`, `jobs/${id}/detail`, pauseBeforeRefresh);
}

/** Most queries are short, so a young job is looked at more often. */
function pauseBeforeRefresh({ status }) {
  return isOpen(status) && (elapsed(status.submitted) < 3000 ? 150 : 750);
}

export function isOpen(job) {
  return job.state === 'PLANNING' || job.state === 'RUNNING';
}

export function jobBadge(job) {
  return badge(isOpen(job) && job.waiting && !total(job, 'runningTasks') ? 'WAITING' : job.state);
}

/** One of the stages' counts, added up. */
export function total(job, field) {
  return job.stages.reduce((sum, stage) => sum + stage[field], 0);
}

export function progress(job) {
  return unlessZero(total(job, 'tasks'), (tasks) => taskProgress(job.state, {
    tasks,
    finishedTasks: total(job, 'finishedTasks'),
    runningTasks: total(job, 'runningTasks'),
  }));
}

export function taskProgress(state, { tasks, finishedTasks, runningTasks }) {
  return html`
    <span class="gauge ${tone(state)}">
      ${meter('Finished tasks', finishedTasks, tasks, runningTasks)}
      <span>${count(finishedTasks)}/${count(tasks)}</span>
    </span>`;
}

export function submitter({ submitter: { client, user, host } }) {
  const who = [user, host].filter(Boolean).join('@');
  const how = CLIENTS.get(client) ?? client;
  return who ? `${who} (${how})` : how;
}

export function cancelButton(job) {
  const question = { question: 'Cancel this job?', detail: job.name, yes: 'Cancel job', no: 'Keep running' };
  const cancel = () => attemptIfConfirmed(question, () => post(`jobs/${job.id}/cancel`));
  return isOpen(job) ? html`<button class="danger" @click=${cancel}>Cancel</button>` : nothing;
}

/** The outcome of each of a job's sinks. */
export function outcomes({ outcome }) {
  return outcome?.outcomes ?? (outcome ? [outcome] : []);
}

/** Why the job waits or failed, or what it wrote. `sql` is its statement, if it has one. */
export function notices(job, sql) {
  return html`
    ${job.waiting ? html`<p class="notice warning" role="status"><strong>Waiting</strong>${job.waiting}</p>` : nothing}
    ${job.failure ? failure(job, sql) : nothing}
    ${job.outcome?.notices?.map((text) => html`<p class="notice warning" role="status">${text}</p>`)}
    ${outcomes(job).filter(({ kind }) => kind === 'written').map(({ path, files, rows }) => html`
      <p class="notice good"><strong>Wrote ${plural(rows, 'row')} in ${plural(files, 'file')}</strong><code>${path}</code></p>`)}`;
}

function failure({ state, failure: { code, message, origin } }, sql) {
  return html`
    <div class="notice ${tone(state)}" role="alert">
      <strong>${code}</strong>
      <p class="lines">${message}</p>
      ${origin ? place(origin, sql) : nothing}
    </div>`;
}

function place({ file, line, column }, sql) {
  const text = file ? undefined : sql?.split('\n')[line - 1];
  if (text === undefined) {
    return html`<p>At <code>${file ?? 'line'}:${line}</code></p>`;
  }
  // The service counts columns in code points.
  const characters = [...text];
  const [, word, rest] = characters.slice(column - 1).join('').match(/^(\w+|.?)(.*)$/su);
  const before = characters.slice(0, column - 1).join('');
  return html`<pre><span class="hint">Line ${line}  </span>${before}<mark>${word}</mark>${rest}</pre>`;
}
