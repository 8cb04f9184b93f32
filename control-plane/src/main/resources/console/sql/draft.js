// What the user has on the SQL page, which this browser keeps until they sign out.

const DRAFT = 'pintail.draft';

/** The statement being written, the paths of tables by name, and the statements that defined views. */
export function draft() {
  return { sql: '', tables: {}, definitions: [], ...JSON.parse(localStorage.getItem(DRAFT)) };
}

export function saveDraft(changed) {
  localStorage.setItem(DRAFT, JSON.stringify(changed));
}

export function forgetDraft() {
  localStorage.removeItem(DRAFT);
}
