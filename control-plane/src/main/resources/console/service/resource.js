import { get } from './api.js';

const RETRY_MILLISECONDS = 3000;

/** One document of the API, kept up to date. It has neither a `value` nor a `problem` while it first loads. */
export class Resource {
  value;
  problem;

  #changed;
  #path;
  #answered;
  #every;
  #stop;

  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * Fetches the path, and again after `every` milliseconds if that is given. It may be a function of the latest value.
   * Asking for what is being done already changes nothing. The old value stays until the new one has come, so that a
   * page does not flicker.
   */
  follow(path, every) {
    if (path !== this.#path || every !== this.#every) {
      this.close();
      [this.#path, this.#every, this.#stop] = [path, every, new AbortController()];
      this.#fetch(this.#stop.signal);
    }
  }

  /** Whether its value is still that of an earlier path. */
  get outdated() {
    return this.#answered !== this.#path;
  }

  close() {
    this.#stop?.abort();
  }

  async #fetch(signal) {
    await visible();
    const result = await get(this.#path, signal).then((value) => ({ value }), (problem) => ({ problem }));
    if (signal.aborted) {
      return;
    }
    const refused = result.problem?.status >= 400 && result.problem.status < 500;
    this.value = result.value ?? (refused ? undefined : this.value);
    this.problem = result.problem;
    this.#answered = result.problem ? this.#answered : this.#path;
    const pause = result.problem ? !refused && RETRY_MILLISECONDS : this.#pause();
    if (pause) {
      setTimeout(() => this.#fetch(signal), pause);
    }
    this.#changed();
  }

  #pause() {
    return typeof this.#every === 'function' ? this.#every(this.value) : this.#every;
  }
}

/** A tab that no one is looking at costs the service nothing. */
async function visible() {
  if (document.hidden) {
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}
