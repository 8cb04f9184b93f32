import { identity } from '../service/api.js';
import { changed, links } from '../view/address.js';
import { amount, duration, elapsed, time } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { step, table, unlessZero } from '../view/parts.js';
import { cancelButton, jobBadge, progress, submitter } from './status.js';

const COLUMNS = [
  { title: 'Job', style: 'wide', cell: name },
  { title: 'State', cell: jobBadge },
  { title: 'Tasks', cell: progress },
  { title: 'Submitted', cell: (job) => html`${time(job.submitted)}<small class="clip narrow">${origin(job)}</small>` },
  { title: 'Time', style: 'number', cell: (job) => duration(elapsed(job.submitted, job.ended)) },
  { title: 'Core-seconds', style: 'number', cell: (job) => unlessZero(job.cost.coreSeconds, amount) },
  { title: 'GB-seconds', style: 'number', cell: (job) => unlessZero(job.cost.gigabyteSeconds, amount) },
  { title: html`<span class="unseen">Actions</span>`, style: 'action', cell: cancelButton },
];

/** One page of jobs, which are those before the given one if there is one. */
export function jobList({ jobs, next }, before) {
  const paging = html`
    <footer class="row end">
      ${step('Newest', before && changed({ before: null }))}
      ${step('Older', next && changed({ before: next }))}
    </footer>`;
  return html`${table('Jobs', COLUMNS, jobs, (job) => job.id)}${before || next ? paging : nothing}`;
}

/** Only an admin sees the jobs of other tenants. */
function origin(job) {
  return job.tenant === identity().tenant ? submitter(job) : `${job.tenant}: ${submitter(job)}`;
}

function name(job) {
  return html`
    <a class="clip" href=${links.job(job.id)} title=${job.name}>${job.name}</a>
    <small class="clip">${job.state === 'FAILED' ? job.failure.message : job.waiting ?? job.id}</small>`;
}
