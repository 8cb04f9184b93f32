// The time axis that the timeline and the trace share.

import { duration } from '../view/format.js';
import { html, variables } from '../view/html.js';

const MOST_TICKS = 8;
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 1440].map((minutes) => minutes * MINUTE),
];

export class Ruler {
  #length;
  #step;

  /** For a stretch of so many milliseconds. */
  constructor(length) {
    this.#length = Math.max(length, 1);
    this.#step = STEPS.find((step) => this.#length / step <= MOST_TICKS) ?? this.#length / MOST_TICKS;
  }

  /** For the element that holds the tracks, so that their grid lines fall on the ticks. */
  grid() {
    return variables({ step: this.#step / this.#length });
  }

  ticks() {
    const times = Array.from({ length: Math.ceil((0.95 * this.#length) / this.#step) }, (_, index) => index * this.#step);
    return html`
      <div class="ticks" aria-hidden="true">
        ${times.map((time) => html`<span ${variables({ from: time / this.#length })}>${time ? duration(time) : '0'}</span>`)}
      </div>`;
  }

  /** For a bar. */
  place(from, to, colour) {
    return variables({ from: Math.max(from, 0) / this.#length, to: Math.min(to / this.#length, 1), colour });
  }
}
