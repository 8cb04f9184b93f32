// The timeline tab: which executor ran what, and when.

import { links } from '../view/address.js';
import { count, duration, elapsed, plural, size, words } from '../view/format.js';
import { html, nothing, variables } from '../view/html.js';
import { loaded } from '../view/states.js';
import { Ruler } from './ruler.js';
import { stageColour } from './stage.js';

export function timeline(page, detail, every) {
  const resource = page.load('timeline', `jobs/${detail.status.id}/timeline`, every);
  return html`<section class="card">${loaded(resource, (found) => chart(found, detail))}</section>`;
}

function chart({ start, end, lanes }, { status: job, phases, executors }) {
  const ruler = new Ruler(elapsed(start, end));
  const span = (label, title, from, to, colour) => html`
    <span class="bar" title="${title}, ${duration(elapsed(from, to ?? end))}"
      ${ruler.place(elapsed(start, from), elapsed(start, to ?? end), colour)}>${label}</span>`;
  const phase = ({ kind, started, ended, reason }) => (
    span(words(kind), reason ?? words(kind), started, ended, kind === 'WAITING' ? 'var(--waiting)' : 'var(--overhead)'));

  return html`
    <div class="tracks timeline" ${ruler.grid()}>
      <div class="line"><span></span>${ruler.ticks()}</div>
      <div class="line">
        <b>Job</b>
        <div class="lanes">
          ${[...Map.groupBy(phases, ({ kind }) => kind === 'WAITING').values()].map((alike) => html`
            <div class="track">${alike.map(phase)}</div>`)}
        </div>
      </div>
      ${[...Map.groupBy(lanes, (lane) => lane.executor)].map(([id, own]) => {
        const started = executors.find((executor) => executor.id === id);
        const startUp = started && span('Starting', `${id} starting`, started.requested, started.ready, 'var(--overhead)');
        return html`
          <div class="line">
            <div><b>${id}</b><small>${started ? size(started.size) : nothing}</small></div>
            <div class="lanes">
              ${own.map(({ slot, bars }) => html`
                <div class="track">${slot === 0 ? startUp : nothing}${bars.map((each) => bar(each, job, ruler))}</div>`)}
            </div>
          </div>`;
      })}
    </div>
    <footer class="row wrap legend">
      ${job.stages.map(({ id, description }) => html`
        <a href=${links.job(job.id, { stage: id })} title=${description}>
          <i ${variables({ colour: stageColour(id) })}></i>Stage ${id}
        </a>`)}
      <span><i></i>Planning, start-up or commit</span>
      <span><i class="failed"></i>Failed or cancelled</span>
    </footer>`;
}

/** Bars are left out of the tab order, since there can be thousands. The legend has the same links. */
function bar({ stage, task, attempts, failed, running, fromMillis, toMillis }, job, ruler) {
  const title = [
    `Stage ${stage}`,
    attempts === 1 ? `task ${task}` : plural(attempts, 'task'),
    duration(toMillis - fromMillis),
    failed && `${count(failed)} failed`,
    running && `${count(running)} running`,
  ].filter(Boolean).join(', ');
  return html`
    <a class="bar ${failed ? 'failed' : ''} ${running ? 'running' : ''}" href=${links.job(job.id, { stage })} tabindex="-1"
      title=${title} ${ruler.place(fromMillis, toMillis, stageColour(stage))}>${attempts === 1 ? `${stage}.${task}` : stage}</a>`;
}
