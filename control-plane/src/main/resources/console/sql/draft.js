// What the user has on the SQL page, which this browser keeps until they sign out.

import { identity } from '../service/api.js';

const DRAFT = 'pintail.draft';

/** The statement being written, the paths of tables by name, and the statements that defined views. */
export function draft() {
  const saved = JSON.parse(localStorage.getItem(DRAFT));
  // A sign-in that ran out has left its draft, which is not for another tenant to see.
  return { sql: '', tables: {}, definitions: [], ...(saved?.tenant === identity()?.tenant ? saved : {}) };
}

export function saveDraft(changed) {
  localStorage.setItem(DRAFT, JSON.stringify({ ...changed, tenant: identity()?.tenant }));
}

export function forgetDraft() {
  localStorage.removeItem(DRAFT);
}
