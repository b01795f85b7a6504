// The two pictures of ranks: their timeline, and the traffic between them.

/**
 * @typedef {object} Grids
 * @property {number} ranks
 * @property {number} ranks_per_row
 * @property {number} end_ps
 * @property {number} column_ps
 * @property {number[][][]} states Percentages by state, row and column.
 * @property {number[]} bytes By the sender's row, then the receiver's.
 */

/** @type {[colour: string, name: string][]} */
const STATES = [["#009e73", "compute"], ["#e69f00", "overhead, copy and reduce"], ["#9ccdee", "sending"]];
const WAITING = "#f1f3f5";

/** @param {Grids} grids */
const rowCount = (grids) => Math.ceil(grids.ranks / grids.ranks_per_row);

/** @param {Grids} grids @param {number} row */
function rowName({ ranks, ranks_per_row: each }, row) {
  const [first, last] = [row * each, Math.min((row + 1) * each, ranks) - 1];
  return first === last ? `rank ${first}` : `ranks ${first} to ${last}`;
}

/**
 * Every few rows, each with its first rank.
 * @param {Grids} grids @param {number} room How many labels fit.
 */
function rowTicks(grids, room) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(rowCount(grids) / room)));
  const rows = Array.from({ length: Math.ceil(rowCount(grids) / step) }, (_, index) => index * step);
  return rows.map((row) => ({ at: (row + 0.5) / rowCount(grids), name: String(row * grids.ranks_per_row) }));
}

/** @param {Step} step */
function timelineFigure({ grids, legs, last_rank, repeat }) {
  const [rows, columns] = [rowCount(grids), Math.ceil(grids.end_ps / grids.column_ps)];
  const caption = [
    repeat > 1 ? `All ${repeat} repeats.` : "",
    grids.ranks_per_row > 1 ? `Each row is the mean of ${grids.ranks_per_row} ranks.` : "",
    `Each column is ${showTime(grids.column_ps)}, filled in proportion to how that time was spent.`,
  ];
  /** @param {number} row @param {number} column */
  const percents = (row, column) => grids.states.map((state) => state[row]?.[column] ?? 0);
  return figure("Timeline", caption.join(" "), (width) => {
    const [left, top, rowHeight] = [58, 20, Math.min(26, Math.floor(384 / rows))];
    const [inner, height] = [width - left - 22, rows * rowHeight];
    /** @param {number} picos */
    const x = (picos) => left + (Math.min(picos, grids.end_ps) / grids.end_ps) * inner;
    /** @param {number} rank */
    const y = (rank) => top + (Math.floor(rank / grids.ranks_per_row) + 0.5) * rowHeight;
    const [shapes, filledHeight] = [STATES.map(() => ""), rowHeight - (rowHeight > 8 ? 2 : 0)];
    for (let row = 0; row < rows; row += 1) {
      for (let column = 0; column < columns; column += 1) {
        const [from, to] = [x(column * grids.column_ps), x((column + 1) * grids.column_ps)];
        let below = 0;
        percents(row, column).forEach((percent, state) => {
          const share = Math.min(percent / 100, 1 - below);
          const base = top + row * rowHeight + filledHeight * (1 - below);
          if (share > 0) shapes[state] += `M${from} ${base}H${to}v${-share * filledHeight}H${from}z`;
          below += share;
        });
      }
    }
    const area = { x: left, y: top, width: inner, height };
    const path = legs.map(([start, from, end, to]) => `${x(start)},${y(from)} ${x(end)},${y(to)}`);
    const points = [`${left},${y(legs[0]?.[1] ?? last_rank)}`, ...path, `${left + inner},${y(last_rank)}`].join(" ");
    const hover = withTip(svg("rect", { ...area, class: "hover", fill: "transparent" }), (across, down) => {
      const [row, column] = [Math.floor(down * rows), Math.floor((across * grids.end_ps) / grids.column_ps)];
      const spent = percents(row, column).map((percent, state) => `${STATES[state][1]}: ${percent}%`);
      return [`${rowName(grids, row)} at ${showTime(column * grids.column_ps)}`, ...spent].join("\n");
    });
    const image = svg("svg", { class: "timeline", width, height: top + height + 26 },
      label(left - 6, 8, "end", "rank"),
      svg("rect", { ...area, fill: WAITING }),
      ...shapes.map((d, state) => svg("path", { d, fill: STATES[state][0] })),
      svg("polyline", { points, fill: "none", stroke: "#000", "stroke-width": legs.length > 100 ? 0.7 : 1.8 }),
      ...rowTicks(grids, height / 22).map(({ at, name }) => label(left - 6, top + at * height, "end", name)),
      ...roundTicks(grids.end_ps, inner / 70).map((tick) => label(x(tick), top + height + 14, "middle", showTime(tick))),
      hover);
    const shown = STATES.filter((_, state) => shapes[state]);
    return [image, legend([...shown, [WAITING, "waiting or done"], ["#000", "critical path"]])];
  });
}

/** @param {Step} step */
function trafficFigure({ grids }) {
  const [rows, most] = [rowCount(grids), Math.max(...grids.bytes)];
  const summed = grids.ranks_per_row > 1 ? ` Each cell sums ${grids.ranks_per_row} senders by as many receivers.` : "";
  return figure("Traffic matrix", `Bytes from each rank to each other.${summed}`, (width) => {
    const [left, top] = [58, 36];
    const side = Math.min(width - left - 12, 400);
    const size = side / rows;
    const cells = grids.bytes.flatMap((bytes, cell) => {
      const [x, y] = [left + (cell % rows) * size, top + Math.floor(cell / rows) * size];
      return bytes ? [svg("rect", { x, y, width: size, height: size, fill: heat(bytes / most) })] : [];
    });
    const area = { x: left, y: top, width: side, height: side };
    const hover = withTip(svg("rect", { ...area, class: "hover", fill: "transparent" }), (across, down) => {
      const [from, to] = [Math.floor(down * rows), Math.floor(across * rows)];
      return `from ${rowName(grids, from)}\nto ${rowName(grids, to)}\n${showBytes(grids.bytes[from * rows + to])}`;
    });
    const image = svg("svg", { class: "traffic", width, height: top + side + 4, "shape-rendering": "crispEdges" },
      label(left + side / 2, 8, "middle", "receiver"),
      label(left - 6, 24, "end", "sender"),
      svg("rect", { ...area, fill: GRID }),
      ...cells,
      ...rowTicks(grids, side / 48).flatMap(({ at, name }) => [
        label(left - 6, top + Math.max(at * side, 6), "end", name),
        label(left + Math.max(at * side, 6), top - 10, "middle", name),
      ]),
      hover);
    return [image, heatLegend("none", "0", showBytes(most))];
  });
}
