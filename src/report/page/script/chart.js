// Line charts of time or bandwidth, against size or against named choices.

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {"Size" | { Choices: [title: string, names: string[]] }} x
 * @property {"Time" | "Bandwidth"} y In seconds, or bytes per second.
 * @property {{ name: string, points: [x: number, y: number][] }[]} series
 */

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {(value: number) => number} place From 0 to 1.
 * @property {number[]} ticks
 * @property {(value: number) => string} show
 */

/**
 * Spans the whole powers of `base` around `values`.
 * @param {number[]} values @param {number} base @param {number} count
 */
function logarithmic(values, base, count) {
  /** @param {number} value */
  const power = (value) => Math.log2(value) / Math.log2(base);
  const powers = values.filter((value) => value > 0).map(power);
  const low = powers.length ? Math.floor(Math.min(...powers) + 1e-9) : 0;
  const span = Math.max(1, Math.ceil(Math.max(low, ...powers) - 1e-9) - low);
  const step = Math.ceil(span / count);
  return {
    /** @param {number} value */
    place: (value) => Math.max(0, (power(value) - low) / span),
    ticks: Array.from({ length: Math.floor(span / step) + 1 }, (_, index) => base ** (low + index * step)),
  };
}

/** @param {number[]} values */
function fromZero(values) {
  const most = 1.05 * Math.max(...values) || 1;
  return { place: (/** @type {number} */ value) => value / most, ticks: roundTicks(most, 6) };
}

/** @param {Chart} chart @param {number[]} values @param {number} room How many labels fit. @returns {Axis} */
function xAxis({ x }, values, room) {
  if (x === "Size") return { title: "size", show: showBytes, ...logarithmic(values, 2, room) };
  const [title, names] = x.Choices;
  const ticks = [...names.keys()].filter((index) => index % Math.ceil(names.length / room) === 0);
  return { title, ticks, show: (index) => names[index], place: (index) => (index + 0.5) / names.length };
}

/** @param {Chart} chart @param {number[]} values @returns {Axis} */
function yAxis({ y }, values) {
  if (y === "Bandwidth") return { title: "bus bandwidth", show: showRate, ...fromZero(values) };
  const isWide = Math.max(...values) > 10 * Math.min(...values);
  const scale = isWide ? logarithmic(values, 10, 6) : fromZero(values);
  return { title: "time", show: (seconds) => showTime(Math.round(seconds * 1e12)), ...scale };
}

/** @param {Chart} chart */
function chartFigure(chart) {
  const series = chart.series.filter(({ points }) => points.length > 0);
  const all = series.flatMap(({ points }) => points);
  return figure(chart.title, "", (width) => {
    const [left, right, top, bottom] = [72, width - 26, 10, 250];
    const across = xAxis(chart, all.map(([x]) => x), Math.floor((right - left) / 70));
    const up = yAxis(chart, all.map(([, y]) => y));
    /** @param {number} value */
    const x = (value) => left + across.place(value) * (right - left);
    /** @param {number} value */
    const y = (value) => bottom - up.place(value) * (bottom - top);
    const image = svg("svg", { class: "chart", width, height: bottom + 42 });
    for (const tick of up.ticks) {
      image.append(svg("path", { d: `M${left} ${y(tick)}H${right}`, stroke: GRID }));
      image.append(label(left - 6, y(tick), "end", up.show(tick)));
    }
    const letters = Math.floor((right - left) / across.ticks.length / 6.5);
    for (const tick of across.ticks) {
      const name = across.show(tick);
      image.append(svg("path", { d: `M${x(tick)} ${top}V${bottom}`, stroke: GRID }));
      image.append(label(x(tick), bottom + 14, "middle", name.length > letters ? `${name.slice(0, letters - 1)}…` : name));
    }
    image.append(label((left + right) / 2, bottom + 33, "middle", across.title));
    series.forEach(({ name, points }, index) => {
      const [stroke, dashes] = [COLOURS[index % COLOURS.length], 4 * Math.floor(index / COLOURS.length)];
      const line = points.map(([one, other]) => `${x(one)},${y(other)}`).join(" ");
      if (name || chart.x === "Size") {
        image.append(svg("polyline", { points: line, fill: "none", stroke, "stroke-width": 2, "stroke-dasharray": dashes }));
      }
      for (const [one, other] of points) {
        const dot = { cx: x(one), cy: y(other), r: 3.5, fill: stroke, stroke: "transparent", "stroke-width": 10 };
        const tip = `${name}\n${across.title}: ${across.show(one)}\n${up.title}: ${up.show(other)}`;
        image.append(withTip(svg("circle", dot), () => tip.trim()));
      }
    });
    /** @type {[string, string][]} */
    const names = series.map(({ name }, index) => {
      return [COLOURS[index % COLOURS.length], index < COLOURS.length ? name : `${name} (dashed)`];
    });
    return [image, legend(names.filter(([, name]) => name))];
  });
}
