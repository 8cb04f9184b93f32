import { Resource } from '../service/resource.js';
import { current } from '../view/address.js';
import { keyed } from '../view/html.js';

/**
 * The life of one page. Its view is a function from the address and the API's documents to a template, and is called
 * again whenever either changes.
 */
export class Page {
  path;

  #draw;
  #view;
  #resources = new Map();
  #used = new Set();
  #closing = new AbortController();

  constructor(path, draw) {
    this.path = path;
    this.#draw = draw;
  }

  /** The parameters in the address. */
  get query() {
    return current().query;
  }

  /** Aborted when the page is left. */
  get signal() {
    return this.#closing.signal;
  }

  set title(title) {
    document.title = `${title} · Pintail`;
  }

  /** For the view to call: the named {@link Resource}, which follows the path for as long as the view asks for it. */
  load(name, path, every) {
    if (!this.#resources.has(name)) {
      this.#resources.set(name, new Resource(() => this.redraw()));
    }
    const resource = this.#resources.get(name);
    resource.follow(path, every);
    this.#used.add(name);
    return resource;
  }

  show(view) {
    this.#view = view;
    this.redraw();
    if (!this.signal.aborted) {
      scrollTo(0, 0);
      (document.querySelector('[data-first-focus]') ?? document.querySelector('main')).focus({ preventScroll: true });
    }
  }

  redraw() {
    if (this.#view && !this.signal.aborted) {
      this.#used.clear();
      this.#draw(keyed(this, this.#view()));
      this.#dropUnused();
    }
  }

  close() {
    this.#closing.abort();
    this.#used.clear();
    this.#dropUnused();
  }

  #dropUnused() {
    for (const [name, resource] of this.#resources) {
      if (!this.#used.has(name)) {
        resource.close();
        this.#resources.delete(name);
      }
    }
  }
}
