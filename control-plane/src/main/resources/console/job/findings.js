import { links } from '../view/address.js';
import { duration, milliseconds, words } from '../view/format.js';
import { html, nothing } from '../view/html.js';

/** What made a job slow, if anything did. */
export function findings({ status, findings: found }) {
  if (!found.length) {
    return nothing;
  }
  return html`
    <section class="card">
      <header><h2>Where the time went</h2></header>
      <ul class="findings">
        ${found.map(({ cause, stage, time, summary, advice }) => html`
          <li>
            <div><span class="badge warning">${words(cause)}</span><small>about ${duration(milliseconds(time))}</small></div>
            <div>${summary}<p class="hint">${advice}</p></div>
            ${stage === undefined ? nothing : html`<a href=${links.job(status.id, { stage })}>Stage ${stage}</a>`}
          </li>`)}
      </ul>
    </section>`;
}
