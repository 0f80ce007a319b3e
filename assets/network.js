// A gene and its partners. vis-network is loaded ahead of this script, as `vis`.

const FIRST_RING = 12;
const RING_GAP = { x: 140, y: 95 };

// Fixed rings, best rank innermost: unlike a force layout, labels never pile up around a hub.
function ringPositions(count) {
  const positions = [];
  for (let ring = 1; positions.length < count; ring++) {
    const size = Math.min(FIRST_RING + 7 * (ring - 1), count - positions.length);
    for (let place = 0; place < size; place++) {
      const angle = (2 * Math.PI * (place + ring / 2)) / size - Math.PI / 2;
      positions.push({
        x: (ring + 0.4) * RING_GAP.x * Math.cos(angle),
        y: (ring + 0.4) * RING_GAP.y * Math.sin(angle),
      });
    }
  }
  return positions;
}

// An element with only text in it, so that a gene's name is never read as HTML.
function tooltip(text) {
  return Object.assign(document.createElement("div"), { textContent: text });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const container = parentElement.querySelector(".network");
  const style = getComputedStyle(container);
  const background = style.getPropertyValue("--st-background-color");
  const centre = data.nodes[0].id;
  const positions = [{ x: 0, y: 0 }, ...ringPositions(data.nodes.length - 1)];

  const nodes = data.nodes.map((node, place) => ({
    ...node,
    ...positions[place],
    label: node.id,
    title: tooltip(node.title),
    size: node.id === centre ? 24 : 13,
  }));
  const edges = data.links.map(([from, to]) => ({
    from,
    to,
    color: { color: "#8A94A0", opacity: from === centre ? 0.55 : 0.16, hover: style.color },
  }));

  container.network?.destroy();
  const network = new globalThis.vis.Network(
    container,
    { nodes, edges },
    {
      physics: false,
      layout: { improvedLayout: false },
      nodes: { font: { size: 19, color: style.color, strokeWidth: 4, strokeColor: background } },
      edges: { smooth: false, hoverWidth: 0.5 },
      // The wheel scrolls the page; it zooms only after a click on the picture.
      interaction: { hover: true, tooltipDelay: 100, zoomView: false },
    },
  );
  container.network = network;
  container.dataset.centre = centre;
  container.onmouseleave = () => network.setOptions({ interaction: { zoomView: false } });

  network.on("resize", () => network.fit());
  network.on("hoverNode", () => (container.style.cursor = "pointer"));
  network.on("blurNode", () => (container.style.cursor = ""));
  network.on("click", ({ nodes: [gene], items }) => {
    const clicked = gene ?? items.find((item) => item.nodeId !== undefined)?.nodeId;
    if (clicked !== undefined && clicked !== centre) setTriggerValue("clicked", clicked);
    else network.setOptions({ interaction: { zoomView: true } });
  });
  return () => network.destroy();
}
