// The trace tab: a job's spans as a waterfall.

import { changed } from '../view/address.js';
import { duration, elapsed, plural } from '../view/format.js';
import { html, nothing, variables } from '../view/html.js';
import { facts } from '../view/parts.js';
import { loaded } from '../view/states.js';
import { Ruler } from './ruler.js';

const COLOURS = {
  CALL: 'var(--series-5)',
  JOB: 'var(--series-0)',
  QUEUE: 'var(--waiting)',
  STAGE: 'var(--series-1)',
  TASK: 'var(--series-6)',
  REQUEST: 'var(--series-3)',
};

export function trace(page, { status }, every) {
  const resource = page.load('trace', `jobs/${status.id}/trace`, every);
  return html`<section class="card">${loaded(resource, (found) => waterfall(found, page.query.span))}</section>`;
}

function waterfall({ id, spans, omittedSpans }, chosen) {
  const start = spans.map((span) => span.start).reduce((one, other) => (Date.parse(other) < Date.parse(one) ? other : one));
  const ruler = new Ruler(Math.max(...spans.map((span) => elapsed(start, span.end))));
  const depths = new Map();
  spans.forEach((span) => depths.set(span.id, (depths.get(span.parent) ?? -1) + 1));
  const processes = new Map(spans.map((span) => [span.id, span.process]));
  const processIfNew = ({ process, parent }) => (process === processes.get(parent) ? nothing : process);
  const omitted = omittedSpans ? `, and ${plural(omittedSpans, 'quicker one')} left out` : '';

  return html`
    <header><h2>Trace <code>${id}</code></h2><span class="hint">${plural(spans.length, 'span')}${omitted}</span></header>
    <div class="tracks waterfall" ${ruler.grid()}>
      <div class="line"><span></span><span></span>${ruler.ticks()}</div>
      ${spans.map((span) => html`
        <a class="line" href=${changed({ span: span.id === chosen ? null : span.id })} aria-expanded=${span.id === chosen}>
          <span class="clip" ${variables({ depth: depths.get(span.id) })}>${span.name} <small>${processIfNew(span)}</small></span>
          <span class="number">${duration(elapsed(span.start, span.end))}</span>
          <span class="track">
            <span class="bar ${span.error ? 'failed' : ''} ${span.end ? '' : 'running'}"
              ${ruler.place(elapsed(start, span.start), elapsed(start, span.end), COLOURS[span.kind] ?? 'var(--overhead)')}></span>
          </span>
        </a>
        ${span.id === chosen ? attributes(span, start) : nothing}`)}
    </div>`;
}

function attributes(span, start) {
  return facts([
    ['Span', span.id],
    ['Process', span.process],
    ['Began after', duration(elapsed(start, span.start))],
    ['Error', span.error],
    ...Object.entries(span.attributes),
  ]);
}
