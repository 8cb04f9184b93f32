// The list of jobs.

import { withQuery } from '../service/api.js';
import { changed, links } from '../view/address.js';
import { words } from '../view/format.js';
import { html } from '../view/html.js';
import { choices } from '../view/parts.js';
import { empty, loaded } from '../view/states.js';
import { jobList } from './list.js';

const STATES = ['RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'];
const TYPING_PAUSE_MILLISECONDS = 200;

export default function jobsPage(page) {
  let typing;

  function search({ target }) {
    history.replaceState(null, '', changed({ search: target.value, before: null }));
    clearTimeout(typing);
    typing = setTimeout(() => page.redraw(), TYPING_PAUSE_MILLISECONDS);
  }

  page.title = 'Jobs';

  return () => {
    const { search: text, state, before } = page.query;
    // To the user, a job that is being planned is running too.
    const states = state === 'RUNNING' ? 'PLANNING,RUNNING' : state;
    const jobs = page.load('jobs', withQuery('jobs', { search: text, state: states, before }), 1000);
    const none = text || state || before
      ? empty('No job matches', 'Try other words, or another state.')
      : empty('No jobs yet', html`Run one on the <a href=${links.sql()}>SQL page</a>, or with <code>pintail sql</code>.`);
    return html`
      <header class="heading">
        <h1>Jobs</h1>
        <input type="search" aria-label="Search jobs" placeholder="Search names, ids, submitters, SQL" maxlength="256"
          .value=${text ?? ''} @input=${search}>
        ${choices('segments', 'State', [undefined, ...STATES].map((choice) => ({
          label: choice ? words(choice) : 'All',
          href: changed({ state: choice, before: null }),
          current: choice === state,
        })))}
      </header>
      <section class="card">${loaded(jobs, (found) => (found.jobs.length ? jobList(found, before) : none))}</section>`;
  };
}
