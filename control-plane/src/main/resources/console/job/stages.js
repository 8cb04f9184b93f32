// The stages tab: the graph, the chosen stage with its attempts, and all stages side by side.

import { isOpen, taskProgress } from '../jobs/status.js';
import { links } from '../view/address.js';
import { bytes, count, duration } from '../view/format.js';
import { html } from '../view/html.js';
import { memoryGauge, table, unlessZero } from '../view/parts.js';
import { empty } from '../view/states.js';
import { attempts } from './attempts.js';
import { graph } from './graph.js';
import { skewRatio, stageState, stageTime } from './stage.js';
import { stagePanel } from './stage-panel.js';

export function stages(page, detail, every) {
  const { status: job, stages: all } = detail;
  if (!all.length) {
    const hint = isOpen(job) ? 'Each appears here once it has been planned.' : 'This job did not come to any.';
    return html`<section class="card">${empty('No stages', hint)}</section>`;
  }
  const chosen = all.find(({ status }) => String(status.id) === page.query.stage) ?? mostTelling(all, job);
  return html`
    <div class="stages">
      <section class="card">${graph(page, detail, chosen)}</section>
      ${stagePanel(chosen, job)}
    </div>
    <section class="card">
      <header><h2>All stages</h2></header>
      ${table('Stages', columns(job, chosen), all, ({ status }) => status.id)}
    </section>
    ${attempts(page, job, chosen, every)}`;
}

/** Until the user chooses: the stage that failed, or else the one that has taken longest. */
function mostTelling(all, job) {
  return all.find((stage) => stageState(stage, job) === 'FAILED')
    ?? all.reduce((longest, stage) => (stageTime(stage) > stageTime(longest) ? stage : longest));
}

function columns(job, chosen) {
  const name = ({ status: { id, description } }) => html`
    <a class="clip" href=${links.job(job.id, { stage: id })} title=${description} aria-current=${id === chosen.status.id}>
      <b>${id}</b> ${description}
    </a>`;
  return [
    { title: 'Stage', style: 'wide', cell: name },
    { title: 'Tasks', cell: (stage) => taskProgress(stageState(stage, job), stage.status) },
    { title: 'Time', style: 'number', cell: (stage) => unlessZero(stageTime(stage), duration) },
    { title: 'Rows out', style: 'number', cell: ({ status }) => count(status.rows) },
    { title: 'Shuffled', style: 'number', cell: ({ status }) => unlessZero(status.metrics.shuffleBytes, bytes) },
    { title: 'Memory asked', style: 'number', cell: (stage) => unlessZero(stage.memoryAsked, bytes) },
    { title: 'Used of granted', cell: memory },
    { title: 'Spilled', style: 'number', cell: ({ status }) => unlessZero(status.metrics.spilledBytes, bytes) },
    { title: 'Skew', style: 'number', cell: (stage) => unlessZero(skewRatio(stage), (ratio) => `${ratio.toFixed(1)}×`) },
    { title: 'Retries', style: 'number', cell: (stage) => unlessZero(stage.retries, count) },
  ];
}

function memory({ status: { metrics }, memoryGranted }) {
  return unlessZero(memoryGranted, () => memoryGauge('Memory used', metrics.peakMemory, memoryGranted));
}
