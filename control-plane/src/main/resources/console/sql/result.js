// A job's rows, a page at a time. The service sends each value as text, so none passes through a double.

import { download, withQuery } from '../service/api.js';
import { outcomes } from '../jobs/status.js';
import { attempt } from '../view/actions.js';
import { changed } from '../view/address.js';
import { plural } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { pager, table } from '../view/parts.js';
import { loaded } from '../view/states.js';

const LIMIT = 100;
const NUMERIC = /^(tinyint|smallint|int|bigint|float|double|decimal\(.*)$/;
const DOWNLOADS = [
  { label: 'CSV', format: 'spreadsheet', ending: 'csv', hint: 'For a spreadsheet: text that could be a formula gets an apostrophe' },
  { label: 'JSON Lines', format: 'json', ending: 'jsonl', hint: 'Every value as it is' },
  { label: 'Arrow', format: 'arrow', ending: 'arrows', hint: 'Every value as it is, with its type' },
];

export function hasResult(job) {
  return outcomes(job).some(({ kind }) => kind === 'rows' || kind === 'explained');
}

export function result(page, job) {
  if (job.outcome.kind === 'explained') {
    return html`<section class="card"><pre class="body scroll" tabindex="0">${job.outcome.plan}</pre></section>`;
  }
  const offset = Number(page.query.offset) || 0;
  const resource = page.load(`rows ${job.id}`, withQuery(`jobs/${job.id}/rows`, { offset, limit: LIMIT }));
  return html`
    <section class="card result" aria-busy=${resource.outdated && resource.value !== undefined}>
      ${loaded(resource, ({ schema, rows, total }) => html`
        <header>
          <h2>${plural(total, 'row')}</h2>
          <span class="hint">Download</span>
          ${DOWNLOADS.map(({ label, format, ending, hint }) => html`
            <button title=${hint} @click=${() => attempt(() => download(job.id, format, `${job.id}.${ending}`))}>${label}</button>`)}
        </header>
        ${table('Result', [...schema.map(column), { style: 'rest', cell: () => nothing }], rows)}
        ${pager({ offset, shown: rows.length, limit: LIMIT, total }, (next) => changed({ offset: next }))}`)}
    </section>`;
}

function column({ name, type }, index) {
  return {
    title: html`<span class="value">${name}</span><small class="clip narrow" title=${type}>${type}</small>`,
    style: NUMERIC.test(type) ? 'number' : '',
    cell: (row) => (row[index] === null ? html`<i class="hint">NULL</i>` : html`<span class="value">${row[index]}</span>`),
  };
}
