// Turns the shape of a graph into positions, in pixels from the top left.

import { instance } from '../lib/viz/viz.js';

const POINTS_PER_INCH = 72;
const MARGIN = 8;
const LABEL_WIDTH = 76;
const LABEL = { html: `<table border="0" fixedsize="true" width="${LABEL_WIDTH}" height="26"><tr><td></td></tr></table>` };

const graphviz = instance();

addEventListener('message', async ({ data }) => {
  try {
    postMessage(place(await graphviz, JSON.parse(data)));
  } catch (error) {
    postMessage({ problem: error.message });
  }
});

function place(viz, { nodes, edges }) {
  const drawn = viz.renderJSON({
    graphAttributes: { ranksep: 0.25, nodesep: 0.3 },
    nodeAttributes: { shape: 'box', fixedsize: true, label: '' },
    edgeAttributes: { arrowsize: 0.7 },
    nodes: nodes.map(({ id, width, height }) => (
      { name: id, attributes: { width: width / POINTS_PER_INCH, height: height / POINTS_PER_INCH } })),
    edges: edges.map(({ id, from, to }) => ({ tail: from, head: to, attributes: { id, label: LABEL } })),
  });
  const [, , width, height] = drawn.bb.split(',').map(Number);
  // Graphviz's y axis points up.
  const point = (text, left = 0, up = 0) => {
    const [x, y] = text.split(',').map(Number);
    return { x: MARGIN + x - left, y: MARGIN + height - y - up };
  };
  return {
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
    nodes: drawn.objects.map((node) => (
      { id: node.name, ...point(node.pos, (node.width * POINTS_PER_INCH) / 2, (node.height * POINTS_PER_INCH) / 2) })),
    edges: (drawn.edges ?? []).map(({ id, pos, lp }) => {
      // The first point is the arrow's tip, and the others are a chain of Bézier curves.
      const [start, ...curves] = pos.split(' ').slice(1).map((text) => point(text)).map(({ x, y }) => `${x} ${y}`);
      return { id, path: `M${start}C${curves.join(' ')}`, label: point(lp, LABEL_WIDTH / 2 - MARGIN) };
    }),
  };
}
