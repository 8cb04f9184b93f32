// Light or dark: as the system is, until the user chooses.

import { html } from '../view/html.js';

const CHOICE = 'pintail.theme';
const root = document.documentElement;

root.style.colorScheme = localStorage.getItem(CHOICE) ?? '';

export const themeButton = html`
  <button class="quiet" aria-label="Switch between light and dark" title="Switch between light and dark" @click=${flip}>
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6.25" fill="none" stroke="currentColor" stroke-width="1.5"/>
      <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor"/>
    </svg>
  </button>`;

function flip() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (root.style.colorScheme || system) === 'dark' ? 'light' : 'dark';
  root.style.colorScheme = theme === system ? '' : theme;
  localStorage.setItem(CHOICE, root.style.colorScheme);
}
