// Runs a statement, and shows its progress and then its rows.

import { awaitEnd, submit } from '../service/api.js';
import { cancelButton, isOpen, jobBadge, loadDetail, notices, progress } from '../jobs/status.js';
import { attempt } from '../view/actions.js';
import { links } from '../view/address.js';
import { duration, elapsed } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { empty, loaded } from '../view/states.js';
import { catalogue } from './catalogue.js';
import { draft, saveDraft } from './draft.js';
import './editor.js';
import { hasResult, result } from './result.js';

export default function sqlPage(page) {
  let following = new AbortController();

  function change(part) {
    saveDraft({ ...draft(), ...part });
    page.redraw();
  }

  async function run() {
    const sql = document.querySelector('sql-editor').statement;
    const { tables, definitions } = draft();
    if (sql.trim()) {
      const { id } = await submit({ sql, tables, definitions });
      location.assign(links.sql({ job: id }));
      keepIfDefinition(id);
    }
  }

  /** The service remembers no view, so later jobs must bring its statement. */
  async function keepIfDefinition(id) {
    following.abort();
    following = new AbortController();
    // The page itself says so if the service cannot be reached.
    const job = await awaitEnd(id, AbortSignal.any([following.signal, page.signal])).catch(() => undefined);
    if (job?.outcome?.kind === 'defined') {
      change({ definitions: [...draft().definitions, ...job.outcome.definitions] });
    }
  }

  page.title = 'SQL';
  const initial = draft().sql;

  return () => html`
    <header class="heading"><h1>SQL</h1></header>
    <div class="workbench">
      <section class="card">
        <sql-editor data-first-focus .text=${initial} @run=${() => attempt(run)}
          @edit=${({ target }) => saveDraft({ ...draft(), sql: target.text })}></sql-editor>
        <footer class="row">
          <button class="primary" @click=${() => attempt(run)}>Run</button>
          <span class="hint"><kbd>Ctrl</kbd> or <kbd>⌘</kbd> + <kbd>Enter</kbd> runs the selection, or else everything</span>
        </footer>
      </section>
      ${catalogue(draft(), change)}
    </div>
    ${page.query.job
      ? job(page, encodeURIComponent(page.query.job))
      : html`<section class="card">${empty('Results appear here', 'Write one statement in Spark SQL, and run it.')}</section>`}`;
}

function job(page, id) {
  return loaded(loadDetail(page, id), ({ status, sql }) => html`
    <div class="row run" role="status">
      ${jobBadge(status)}
      ${isOpen(status) ? progress(status) : nothing}
      <span class="hint" aria-hidden=${isOpen(status)}>${duration(elapsed(status.submitted, status.ended))}</span>
      <a class="grow" href=${links.job(status.id)}>Stages and trace</a>
      ${cancelButton(status)}
    </div>
    ${notices(status, sql)}
    ${status.outcome?.kind === 'defined' ? html`<p class="notice good">Done.</p>` : nothing}
    ${hasResult(status) ? result(page, status) : nothing}`);
}
