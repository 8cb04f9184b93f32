import { amount, bytes, count, duration, milliseconds, plural } from '../view/format.js';
import { html, nothing } from '../view/html.js';
import { badge, facts, meter } from '../view/parts.js';
import { skewRatio, stageState, stageTime } from './stage.js';
import { listing } from './statement.js';

/** All that is known of one stage. */
export function stagePanel(stage, job) {
  const { status, cost } = stage;
  const { metrics } = status;
  return html`
    <section class="card panel" aria-label="Chosen stage">
      <header><h2>Stage ${status.id}</h2>${badge(stageState(stage, job))}</header>
      <div class="body">
        <p>${status.description}</p>
        ${sources(stage.sources)}
        <h3>Memory for each task</h3>
        ${comparison([
          ['Asked', stage.memoryAsked, stage.memoryAsked ? bytes(stage.memoryAsked) : 'The minimum'],
          ['Granted', stage.memoryGranted, bytes(stage.memoryGranted)],
          ['Used', metrics.peakMemory, status.finishedTasks ? bytes(metrics.peakMemory) : 'No task finished'],
        ])}
        ${skewRatio(stage) ? skew(stage.skew) : nothing}
        <h3>Totals</h3>
        ${facts([
          ['Time', stage.started && duration(stageTime(stage))],
          ['Cost', `${amount(cost.coreSeconds)} core-seconds, ${amount(cost.gigabyteSeconds)} GB-seconds`],
          ['Rows out', count(status.rows)],
          ['From storage', metrics.storageBytes ? bytes(metrics.storageBytes) : null],
          ['Over Flight', metrics.flightBytes ? bytes(metrics.flightBytes) : null],
          ['Spilled', metrics.spilledBytes ? bytes(metrics.spilledBytes) : 'Nothing'],
          ['Retries', retries(stage)],
          ['Executors', status.executors.length > 4 ? count(status.executors.length) : status.executors.join(', ')],
        ])}
      </div>
    </section>`;
}

function sources(lines) {
  const sql = lines.filter(({ file }) => !file);
  const java = lines.filter(({ file }) => file);
  return html`
    ${lines.length ? html`<h3>Source</h3>` : nothing}
    ${sql.length ? listing(sql) : nothing}
    ${java.length ? html`<p class="row wrap">${java.map(({ file, line }) => html`<code class="chip">${file}:${line}</code>`)}</p>` : nothing}`;
}

function skew({ medianTime, longestTime, medianInput, longestInput }) {
  const task = (label, time, input) => [label, milliseconds(time), `${duration(milliseconds(time))}, read ${bytes(input)}`];
  return html`
    <h3>Skew among tasks</h3>
    ${comparison([task('Median', medianTime, medianInput), task('Longest', longestTime, longestInput)])}`;
}

/** Bars on one scale, each given as a label, a value and the words for that value. */
function comparison(items) {
  const largest = Math.max(...items.map(([, value]) => value));
  return html`
    <div class="comparison">
      ${items.map(([label, value, text]) => html`<span class="hint">${label}</span>${meter(label, value, largest)}<span>${text}</span>`)}
    </div>`;
}

function retries({ retries: number, outOfMemory, wasted }) {
  const cause = outOfMemory ? `; ${plural(outOfMemory, 'attempt')} ran out of memory` : '';
  return number ? `${count(number)}, which lost ${duration(milliseconds(wasted))}${cause}` : 'None';
}
