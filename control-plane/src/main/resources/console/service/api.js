// Calls the REST API. A request proves itself with the cookie, which no script can read, and with a key, which no
// other origin can.

const KEY = 'pintail.key';
const IDENTITY = 'pintail.identity';
const ROOT = new URL('../../v1/', import.meta.url);
const changes = new EventTarget();

/** A request that failed. Its status is 0 if the service did not answer. */
export class Problem extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** A path with a query, leaving out the parameters that have no value. */
export function withQuery(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => (value ?? '') !== ''));
  return query.size ? `${path}?${query}` : path;
}

export async function get(path, signal) {
  return (await request(path, { headers: { Accept: 'application/json' }, signal })).json();
}

export function post(path) {
  return request(path, { method: 'POST' });
}

export async function submit(job) {
  const headers = { 'Content-Type': 'application/json', 'Pintail-Client': 'console' };
  return (await request('jobs', { method: 'POST', headers, body: JSON.stringify(job) })).json();
}

/** Resolves to a job's last status. */
export async function awaitEnd(job, signal) {
  await (await request(`jobs/${job}/events`, { signal })).body.pipeTo(new WritableStream());
  return get(`jobs/${job}`, signal);
}

/** Has the browser itself fetch a result, so that it streams to disk and never passes through the page. */
export async function download(job, format, file) {
  const ticket = await (await post(`jobs/${job}/result/ticket`)).text();
  const href = new URL(withQuery(`jobs/${job}/result`, { format, ticket }), ROOT);
  Object.assign(document.createElement('a'), { href, download: file }).click();
}

export function isSignedIn() {
  return localStorage.getItem(KEY) !== null && identity() !== null;
}

/** Who is signed in, which cannot change while the sign-in lasts. It decides only what is shown. */
export function identity() {
  return JSON.parse(localStorage.getItem(IDENTITY));
}

export function signInWithToken(token) {
  return signIn('sign-in', { Authorization: `Bearer ${token}` });
}

export function signInWithTicket(ticket) {
  return signIn(withQuery('sign-in', { ticket }), {});
}

/** The key goes at once, so this browser is signed out even if the service cannot be told. */
export function signOut() {
  const headers = { 'Pintail-Key': localStorage.getItem(KEY) };
  forgetKey();
  return send('sign-in', { method: 'DELETE', headers, keepalive: true });
}

/** Calls the listener when this tab or another signs in or out, or the sign-in turns out to have ended. */
export function onSignInChange(listener) {
  changes.addEventListener('change', listener);
  addEventListener('storage', (event) => event.key === KEY && listener());
}

async function signIn(path, headers) {
  const key = await (await send(path, { method: 'POST', headers })).text();
  localStorage.setItem(IDENTITY, await (await send('identity', { headers: { 'Pintail-Key': key } })).text());
  localStorage.setItem(KEY, key);
  changes.dispatchEvent(new Event('change'));
}

function forgetKey() {
  localStorage.removeItem(KEY);
  localStorage.removeItem(IDENTITY);
  changes.dispatchEvent(new Event('change'));
}

async function request(path, options) {
  const key = localStorage.getItem(KEY);
  try {
    return await send(path, { ...options, headers: { ...options.headers, 'Pintail-Key': key } });
  } catch (problem) {
    if (problem.status === 401 && key === localStorage.getItem(KEY)) {
      forgetKey();
    }
    throw problem;
  }
}

async function send(path, options) {
  const response = await fetch(new URL(path, ROOT), options).catch(() => {
    throw new Problem(0, 'The service does not answer');
  });
  if (!response.ok) {
    // A proxy's answer may not be a problem document.
    const { detail } = await response.json().catch(() => ({}));
    throw new Problem(response.status, detail ?? `The service answered with status ${response.status}`);
  }
  return response;
}
