// What follows from a stage's detail.

import { isOpen } from '../jobs/status.js';
import { elapsed, milliseconds } from '../view/format.js';

const COLOURS = 8;

export function stageState({ status, started }, job) {
  if (status.finishedTasks === status.tasks) {
    return 'SUCCEEDED';
  }
  if (isOpen(job)) {
    return started ? 'RUNNING' : 'WAITING';
  }
  return started && job.state === 'FAILED' ? 'FAILED' : 'CANCELLED';
}

export function stageTime({ started, ended }) {
  return started ? elapsed(started, ended) : 0;
}

/** How many times longer its longest task took than its median one, or 0 if there is nothing to compare. */
export function skewRatio({ status, skew }) {
  const median = skew && status.finishedTasks > 1 ? milliseconds(skew.medianTime) : 0;
  return median && milliseconds(skew.longestTime) / median;
}

export function stageColour(id) {
  return `var(--series-${id % COLOURS})`;
}
