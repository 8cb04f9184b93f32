// The log tab: the service's entries, and what the job's code printed.

import { changed } from '../view/address.js';
import { count, duration, elapsed } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { empty, loaded } from '../view/states.js';

const MOST_ENTRIES = 2000;

export function log(page, { status: job }, every) {
  const resource = page.load('log', `jobs/${job.id}/log`, every);
  const filter = page.query.filter ?? '';
  return html`
    <section class="card">
      <header>
        <h2>Events and task output</h2>
        <input type="search" aria-label="Filter the log" placeholder="Filter" .value=${filter}
          @input=${({ target }) => location.replace(changed({ filter: target.value }))}>
      </header>
      ${loaded(resource, (entries) => lines(entries.filter((entry) => matches(entry, filter)), job))}
    </section>`;
}

function matches({ source = '', message }, filter) {
  return `${source} ${message}`.toLowerCase().includes(filter.toLowerCase());
}

function lines(entries, job) {
  if (!entries.length) {
    return empty('Nothing here', 'No line of the log matches.');
  }
  const earlier = entries.length - MOST_ENTRIES;
  return html`
    ${earlier > 0 ? html`<p class="body hint">${count(earlier)} earlier lines are not shown. A filter searches them too.</p>` : nothing}
    <div class="listing" role="log">
      ${entries.slice(-MOST_ENTRIES).map(({ time, source, message }) => html`
        <time class="hint" datetime=${time} title=${time}>${duration(elapsed(job.submitted, time))}</time>
        <code>${source ? html`<b class="chip">${source}</b> ` : nothing}${message}</code>`)}
    </div>`;
}
