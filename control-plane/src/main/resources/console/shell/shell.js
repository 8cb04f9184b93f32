// What surrounds every page.

import { signOut } from '../service/api.js';
import { attempt } from '../view/actions.js';
import { links } from '../view/address.js';
import { html } from '../view/html.js';
import { forgetDraft } from '../sql/draft.js';
import { themeButton } from './theme.js';

const SECTIONS = { jobs: 'Jobs', executors: 'Executors', sql: 'SQL' };

export function shell(section, content) {
  return html`
    <button class="skip" @click=${() => document.querySelector('main').focus()}>Skip to content</button>
    <header class="top-bar">
      <a class="brand" href=${links.jobs()}><img src="icon.svg" alt="">Pintail</a>
      <nav aria-label="Pages">
        ${Object.entries(SECTIONS).map(([name, label]) => html`
          <a href=${links[name]()} aria-current=${name === section ? 'page' : 'false'}>${label}</a>`)}
      </nav>
      ${themeButton}
      <button class="quiet" @click=${leave}>Sign out</button>
    </header>
    <main tabindex="-1">${content}</main>`;
}

function leave() {
  attempt(signOut);
  forgetDraft();
}
