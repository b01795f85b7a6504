// The machine as tiers of boxes, with each bundle of links in the colour of its busiest one.

/** @typedef {[tier: number, box: number]} Place */
/**
 * @typedef {object} Topology
 * @property {Record<number, string[]>} tiers The names of each tier's boxes.
 * @property {{ ends: [Place, Place], links: number, busiest: [name: string, percent: number] | null }[]} bundles
 */

/** @param {Step} step */
function topologyFigure({ topology: { tiers, bundles } }) {
  const numbers = Object.keys(tiers).map(Number).sort((one, other) => other - one);
  const isGrouped = Object.values(tiers).some((names) => names[0].includes("…"));
  const grouped = isGrouped ? " Neighbours share a box, and a line shows the busiest link between two boxes." : "";
  const byLoad = [...bundles].sort((one, other) => (one.busiest?.[1] ?? -1) - (other.busiest?.[1] ?? -1));
  const most = Math.max(100, byLoad.at(-1)?.busiest?.[1] ?? 0);
  const caption = `A link's load is its bytes over what it could have carried in the step's time.${grouped}`;
  return figure("Topology by load", caption, (width) => {
    const hasArcs = bundles.some(({ ends: [one, other] }) => one[0] === numbers[0] && other[0] === numbers[0]);
    const top = hasArcs ? 130 : 28;
    const pitch = Math.min(150, (400 - top) / Math.max(1, numbers.length - 1));
    /** @param {Place} place */
    const at = ([tier, box]) => [(width * (box + 0.5)) / tiers[tier].length, top + pitch * numbers.indexOf(tier)];
    const image = svg("svg", { class: "topology", width, height: top + pitch * (numbers.length - 1) + 30 });
    for (const { ends, links, busiest } of byLoad) {
      const [[x1, y1], [x2, y2]] = ends.map(at);
      const rise = 24 + (Math.abs(x2 - x1) / width) * (y1 === top ? 130 : pitch * 0.8);
      const loop = x1 === x2 ? 9 : 0;
      const d = `M${x1} ${y1}${y1 === y2 ? `C${x1 - loop} ${y1 - rise} ${x2 + loop} ${y2 - rise} ` : "L"}${x2} ${y2}`;
      const [stroke, share] = busiest ? [heat(busiest[1] / most), busiest[1] / most] : [GRID, 0];
      const line = svg("path", { d, fill: "none", stroke, "stroke-width": (bundles.length > 300 ? 0.7 : 1.5) * (1 + share) });
      const tip = busiest ? `busiest of ${links} links: ${busiest[0]}\nload ${busiest[1]}%` : `${links} idle links`;
      image.append(withTip(line, () => tip));
    }
    for (const tier of numbers) {
      const names = tiers[tier];
      const side = Math.min(14, width / names.length - 2);
      names.forEach((name, box) => {
        const [x, y] = at([tier, box]);
        const mark = svg("rect", { x: x - side / 2, y: y - 5, width: side, height: 10, rx: 2, fill: "#39424c" });
        image.append(withTip(mark, () => name));
      });
      const ends = new Set([names[0].split(" … ")[0], names[names.length - 1].split(" … ").at(-1)]);
      const [name, y] = [[...ends].join(" … "), at([tier, 0])[1] + 17];
      const plate = { x: width / 2 - 3.6 * name.length, y: y - 9, width: 7.2 * name.length, height: 17, rx: 4 };
      image.append(svg("rect", { ...plate, fill: "#fff", "pointer-events": "none" }), label(width / 2, y, "middle", name));
    }
    return [image, heatLegend("idle", "0%", `${Math.round(most)}%`)];
  });
}
