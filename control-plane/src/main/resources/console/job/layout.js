// Places a graph's boxes and arrows. Graphviz runs in a worker, so that a large graph never holds up the page.

// Started with the page, so that Graphviz loads while the job does.
const worker = new Worker(new URL('layout-worker.js', import.meta.url), { type: 'module' });

let asked;
let latest;
let busy = false;
let changed;
let failure;

worker.addEventListener('message', ({ data }) => settle(data));
// This can come before the first graph is asked for, and then no graph is ever answered.
worker.addEventListener('error', () => {
  failure = { problem: 'The layout could not be loaded. Reload the page to try again' };
  changed?.();
});

/**
 * The latest layout of the named graph, or undefined before the first. If the graph's shape has changed since, a new
 * one is begun, and `redraw` is called when it is there. Only ids and sizes are laid out, never users' text.
 */
export function layout(name, nodes, edges, redraw) {
  const shape = JSON.stringify({
    nodes: [...nodes].map(([id, { width, height }]) => ({ id, width, height })),
    edges: [...edges].filter(([, { from }]) => nodes.has(from)).map(([id, { from, to }]) => ({ id, from, to })),
  });
  changed = redraw;
  if (!busy && (asked?.name !== name || asked.shape !== shape)) {
    [asked, busy] = [{ name, shape }, true];
    worker.postMessage(shape);
  }
  return failure ?? (latest?.name === name ? latest : undefined);
}

function settle(placed) {
  [latest, busy] = [{ ...placed, name: asked.name }, false];
  changed();
}
