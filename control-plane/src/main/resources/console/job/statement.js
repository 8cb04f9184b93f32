// A job's SQL, whole or in part.

import { draft, saveDraft } from '../sql/draft.js';
import { links } from '../view/address.js';
import { count } from '../view/format.js';
import { html, nothing } from '../view/html.js';

const MOST_LINES = 5000;

export function statement(page, { sql }) {
  const lines = sql.trimEnd().split('\n');
  return html`
    <section class="card">
      <header>
        <h2>Statement</h2>
        <a class="button" href=${links.sql()} @click=${() => saveDraft({ ...draft(), sql })}>Open in the editor</a>
      </header>
      ${listing(lines.slice(0, MOST_LINES).map((text, index) => ({ line: index + 1, text })))}
      ${lines.length > MOST_LINES ? html`<footer class="hint">The editor shows all ${count(lines.length)} lines.</footer>` : nothing}
    </section>`;
}

/** Lines of SQL beside their numbers. */
export function listing(lines) {
  return html`
    <div class="listing">${lines.map(({ line, text }) => html`<span class="hint">${line}</span><code>${text}</code>`)}</div>`;
}
