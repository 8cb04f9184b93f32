// A job's SQL, whole or in part.

import { draft, saveDraft } from '../sql/draft.js';
import { links } from '../view/address.js';
import { html } from '../view/html.js';

// The service cuts a statement's text here.
const LONGEST = 100_000;

export function statement(page, { sql }) {
  return html`
    <section class="card">
      <header>
        <h2>Statement</h2>
        ${sql.length < LONGEST
          ? html`<a class="button" href=${links.sql()} @click=${() => saveDraft({ ...draft(), sql })}>Open in the editor</a>`
          : html`<small>Only its start. <code>pintail jobs logs</code> prints all of it.</small>`}
      </header>
      ${listing(sql.trimEnd().split('\n').map((text, index) => ({ line: index + 1, text })))}
    </section>`;
}

/** Lines of SQL beside their numbers. */
export function listing(lines) {
  return html`
    <div class="listing">${lines.map(({ line, text }) => html`<span class="hint">${line}</span><code>${text}</code>`)}</div>`;
}
