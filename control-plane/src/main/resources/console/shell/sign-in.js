// Asks for a key or a token, or spends the ticket of a sign-in link.

import { isSignedIn, signInWithTicket, signInWithToken } from '../service/api.js';
import { links } from '../view/address.js';
import { html, nothing } from '../view/html.js';

export function signInPage(page) {
  let mistake;

  function report(message) {
    mistake = message;
    page.redraw();
  }

  function send(event) {
    event.preventDefault();
    signInWithToken(event.target.token.value.trim()).catch((problem) => report(problem.message));
  }

  const { ticket } = page.query;
  if (ticket) {
    history.replaceState(null, '', '#/sign-in');
    signInWithTicket(ticket).catch((problem) => (isSignedIn() ? location.replace(links.jobs()) : report(problem.message)));
  }
  page.title = 'Sign in';

  return () => html`
    <main class="sign-in" tabindex="-1">
      <form class="card" @submit=${send}>
        <img src="icon.svg" alt="">
        <h1>Sign in to Pintail</h1>
        <input name="user" autocomplete="username" value="pintail" hidden>
        <label>
          Key or token
          <input name="token" type="password" autocomplete="current-password" required data-first-focus
            pattern=" *[!-~]+ *" title="A key or token has only visible ASCII characters">
        </label>
        ${mistake ? html`<p class="notice bad" role="alert">${mistake}</p>` : nothing}
        <button class="primary">Sign in</button>
        <p class="hint">An API key, an OIDC token or the service's own. Or run <code>pintail console</code> for a sign-in link.</p>
      </form>
    </main>`;
}
