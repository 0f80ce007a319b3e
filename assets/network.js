// Genes and their edges. vis-network is loaded ahead of this script, as `vis`.

const FIRST_RING = 12;
const RING_GAP = { x: 140, y: 95 };
const GREY = "#8A94A0";

// Fixed rings, best rank innermost: unlike a force layout, labels never pile up around a hub.
function ringPositions(count) {
  const positions = [{ x: 0, y: 0 }];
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
  return text && Object.assign(document.createElement("div"), { textContent: text });
}

function savePicture(container, background) {
  const drawn = container.querySelector("canvas");
  const { width, height } = drawn;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: background });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(drawn, 0, 0);
  const link = { href: canvas.toDataURL(), download: "network.png" };
  Object.assign(document.createElement("a"), link).click();
}

export default function ({ data, parentElement, setTriggerValue }) {
  const container = parentElement.querySelector(".network");
  const style = getComputedStyle(container);
  const background = style.getPropertyValue("--st-background-color");
  const centre = data.nodes[0].id;
  const rings = ringPositions(data.nodes.length);
  // Genes that were drawn before start where they were, so that the picture does not jump.
  const before = container.dataset.centre === centre ? container.network.getPositions() : {};
  const isSettled = data.rings || data.nodes.every((node) => Object.hasOwn(before, node.id));

  const nodes = data.nodes.map((node, place) => ({
    ...node,
    ...(data.rings ? rings[place] : (before[node.id] ?? rings[place])),
    label: node.id,
    title: tooltip(node.title),
  }));
  const edges = data.links.map(({ source, target, colour, width, dashed, title }) => ({
    from: source,
    to: target,
    width: width ?? 1,
    dashes: dashed ?? false,
    title: tooltip(title),
    color: {
      color: colour || GREY,
      opacity: colour ? 0.85 : data.rings ? (source === centre ? 0.55 : 0.16) : 0.35,
      hover: style.color,
    },
  }));

  container.network?.destroy();
  const network = new globalThis.vis.Network(
    container,
    { nodes, edges },
    {
      physics: {
        enabled: !isSettled,
        solver: "forceAtlas2Based",
        forceAtlas2Based: { gravitationalConstant: -110, springConstant: 0.03, centralGravity: 0.02 },
        stabilization: { iterations: 100 },
      },
      layout: { improvedLayout: false, randomSeed: 1 },
      nodes: { font: { size: 19, color: style.color, strokeWidth: 4, strokeColor: background } },
      edges: { smooth: false, hoverWidth: 0.5 },
      // The wheel scrolls the page; it zooms only after a click on the picture.
      interaction: { hover: true, tooltipDelay: 100, zoomView: false },
    },
  );
  container.network = network;
  container.dataset.centre = centre;
  container.dataset.genes = isSettled ? nodes.length : "";
  container.onmouseleave = () => network.setOptions({ interaction: { zoomView: false } });
  parentElement.querySelector(".save").onclick = () => savePicture(container, background);

  network.once("stabilizationIterationsDone", () => {
    network.setOptions({ physics: false });
    network.fit();
    container.dataset.genes = nodes.length;
  });
  network.on("resize", () => network.fit());
  network.on("hoverNode", () => (container.style.cursor = "pointer"));
  network.on("blurNode", () => (container.style.cursor = ""));
  network.on("click", ({ nodes: [gene], items }) => {
    const clicked = gene ?? items.find((item) => item.nodeId !== undefined)?.nodeId;
    if (clicked !== undefined) setTriggerValue("clicked", clicked);
    else network.setOptions({ interaction: { zoomView: true } });
  });
  return () => network.destroy();
}
