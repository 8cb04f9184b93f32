// Things that the user does to the service.

import { html, render } from './html.js';

const TOAST_MILLISECONDS = 8000;

/** Runs the action, and says so if it fails. */
export async function attempt(action) {
  try {
    await action();
  } catch (problem) {
    const toast = Object.assign(document.createElement('p'), { className: 'toast', role: 'alert' });
    document.body.appendChild(toast).textContent = problem.message;
    setTimeout(() => toast.remove(), TOAST_MILLISECONDS);
  }
}

/** Asks first, in a dialog whose safe answer has the focus. */
export function attemptIfConfirmed({ question, detail, yes, no }, action) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.ariaLabel = question;
  dialog.addEventListener('close', () => {
    dialog.remove();
    if (dialog.returnValue === 'yes') {
      attempt(action);
    }
  });
  render(html`
    <h2>${question}</h2>
    <p>${detail}</p>
    <div class="row end">
      <button @click=${() => dialog.close()}>${no}</button>
      <button class="primary danger" @click=${() => dialog.close('yes')}>${yes}</button>
    </div>`, dialog);
  dialog.showModal();
}
