// Draws a job's stages, and the tables that they read, where the layout puts them.

import { taskProgress } from '../jobs/status.js';
import { links } from '../view/address.js';
import { bytes, compact, duration, plural, words } from '../view/format.js';
import { html, nothing, svg, variables } from '../view/html.js';
import { tone } from '../view/parts.js';
import { empty, loading } from '../view/states.js';
import { layout } from './layout.js';
import { stageState, stageTime } from './stage.js';

const STAGE_BOX = { width: 264, height: 76 };
const TABLE_BOX = { width: 130, height: 30 };

export function graph(page, { status: job, stages }, chosen) {
  const nodes = new Map();
  const edges = new Map();
  const connect = (from, to, lines) => edges.set(`${from} ${to}`, { from, to, lines });
  for (const stage of stages) {
    const id = `s${stage.status.id}`;
    nodes.set(id, { ...STAGE_BOX, content: stageBox(stage, job, stage === chosen) });
    stage.tables.forEach((table, index) => {
      nodes.set(`${id}t${index}`, { ...TABLE_BOX, content: tableBox(table) });
      connect(`${id}t${index}`, id, [plural(table.files, 'file'), bytes(table.bytes)]);
    });
    stage.edges.forEach((edge) => connect(`s${edge.from}`, id, [plural(edge.rows, 'row', compact), bytes(edge.bytes)]));
  }

  const placed = layout(job.id, nodes, edges, () => page.redraw());
  if (!placed) {
    return loading();
  }
  if (placed.problem) {
    return empty('Cannot draw the graph', placed.problem);
  }
  return html`
    <div class="graph scroll" role="group" aria-label="Graph of stages">
      <svg viewBox="0 0 ${placed.width} ${placed.height}" ${variables({ width: `${placed.width}px` })}>
        <marker id="arrow" viewBox="0 0 8 8" refX="1" refY="4" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0 0 8 4 0 8z"/>
        </marker>
        ${placed.edges.map((edge) => arrow(edge, edges.get(edge.id)))}
        ${placed.nodes.map((node) => box(node, nodes.get(node.id)))}
      </svg>
    </div>`;
}

function arrow({ path, label: { x, y } }, edge) {
  return edge ? svg`
    <path class="edge" d=${path} marker-end="url(#arrow)"/>
    <text x=${x} y=${y - 2}>${edge.lines[0]}</text>
    <text x=${x} y=${y + 12}>${edge.lines[1]}</text>` : nothing;
}

function box({ x, y }, node) {
  return node ? svg`
    <foreignObject x=${x} y=${y} width=${node.width} height=${node.height}>${node.content}</foreignObject>` : nothing;
}

function stageBox(stage, job, isChosen) {
  const { id, description } = stage.status;
  const state = stageState(stage, job);
  return html`
    <a class="stage-box ${tone(state)}" href=${links.job(job.id, { stage: id })} aria-current=${isChosen} title=${description}>
      <span class="row">
        <b class="grow">Stage ${id}</b>
        ${state === 'SUCCEEDED' ? nothing : html`<small class="state">${words(state)}</small>`}
        ${stage.started ? html`<small>${duration(stageTime(stage))}</small>` : nothing}
      </span>
      <span class="clip hint">${description}</span>
      ${taskProgress(state, stage.status)}
    </a>`;
}

function tableBox({ name }) {
  return html`<code class="table-box clip" title=${name}>${name.split('/').findLast(Boolean)}</code>`;
}
