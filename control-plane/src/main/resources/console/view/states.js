// What stands in for content that is loading, missing or out of date.

import { html, nothing } from './html.js';

export function empty(heading, hint) {
  return html`<div class="empty"><strong>${heading}</strong><p>${hint}</p></div>`;
}

export function loading() {
  return html`<div class="empty loading" role="status"><span class="spinner"></span>Loading</div>`;
}

/** The view of a resource's value, once there is one. */
export function loaded({ value, problem }, view) {
  if (value === undefined) {
    return problem ? html`<div role="alert">${empty('Cannot show this', problem.message)}</div>` : loading();
  }
  const stale = problem && html`<p class="toast" role="alert">${problem.message}. Trying again.</p>`;
  return html`${stale ?? nothing}${view(value)}`;
}
