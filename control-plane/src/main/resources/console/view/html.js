// The view library. Its templates put values in as text, never as markup.

import { Directive, directive } from '../lib/lit-html/directive.js';

export { html, nothing, render, svg } from '../lib/lit-html/lit-html.js';
export { keyed } from '../lib/lit-html/directives/keyed.js';
export { repeat } from '../lib/lit-html/directives/repeat.js';

/** Sets CSS variables on an element, since the content security policy forbids the style attribute. */
export const variables = directive(class extends Directive {
  update({ element }, [values]) {
    Object.entries(values).forEach(([name, value]) => element.style.setProperty(`--${name}`, value));
  }
});
