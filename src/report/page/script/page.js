// Lays the page out, and shows the step that the reader picks.

/** @typedef {{ aligns: ("Left" | "Right")[], rows: string[][] }} Table The header is its first row. */

/**
 * @typedef {object} Step
 * @property {number} row Its row in the first table.
 * @property {string} title
 * @property {number} time_ps
 * @property {number} repeat
 * @property {string} verdict
 * @property {[name: string, picos: number][]} parts
 * @property {[topic: string, fact: string][]} facts
 * @property {Table[]} tables
 * @property {Grids} grids
 * @property {[start: number, from: number, end: number, to: number][]} legs
 * @property {number} last_rank
 * @property {Topology} topology
 */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} summary
 * @property {Table[]} tables
 * @property {string[]} notes
 * @property {Chart[]} charts
 * @property {Step[]} steps
 * @property {string} config
 */

const PART_COLOURS = ["#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#0072b2", "#d55e00"];

/** Columns with nothing in them are left out. @param {Table} table */
function tableOf({ aligns, rows: [header, ...rows] }) {
  const shown = [...header.keys()].filter((column) => rows.some((row) => row[column]));
  /** @param {"th" | "td"} tag @param {string[]} row */
  const line = (tag, row) => {
    return html("tr", {}, ...shown.map((column) => html(tag, { class: aligns[column].toLowerCase() }, row[column])));
  };
  const body = html("tbody", {}, ...rows.map((row) => line("td", row)));
  return html("div", { class: "scroll" }, html("table", {}, html("thead", {}, line("th", header)), body));
}

/** @param {Step} step */
function partsBar({ parts, time_ps }) {
  const shown = [...parts.entries()].filter(([, [, picos]]) => picos > 0).map(([index, [name, picos]]) => {
    const text = `${name} ${showTime(picos)} (${Math.round((100 * picos) / time_ps)}%)`;
    return { colour: PART_COLOURS[index], picos, text };
  });
  const pieces = shown.map(({ colour, picos, text }) => {
    return withTip(html("div", { style: `flex: ${picos}; background: ${colour}` }), () => text);
  });
  return [html("div", { class: "bar" }, ...pieces), legend(shown.map(({ colour, text }) => [colour, text]))];
}

/** @param {Step} step */
function explanation(step) {
  const verdict = html("p", { class: "verdict" }, step.verdict);
  const facts = step.facts.flatMap(([topic, fact]) => [html("dt", {}, topic), html("dd", {}, fact)]);
  if (step.grids.end_ps === 0) return [verdict];
  return [
    verdict,
    ...partsBar(step),
    html("dl", {}, ...facts),
    timelineFigure(step),
    html("div", { class: "pair" }, trafficFigure(step), topologyFigure(step)),
    html("div", { class: "pair" }, ...step.tables.map(tableOf)),
  ];
}

/** Starts on the slowest step. @param {Step[]} steps @param {HTMLElement} table */
function stepPicker(steps, table) {
  const options = steps.map((step) => html("option", {}, `${step.title}: ${showTime(step.time_ps)}`));
  const [picker, body] = [html("select", { "aria-label": "step" }, ...options), html("div")];
  const rows = table.querySelectorAll("tbody tr");
  /** @param {number} chosen */
  const show = (chosen) => {
    picker.selectedIndex = chosen;
    rows.forEach((row, index) => row.classList.toggle("chosen", index === steps[chosen].row));
    body.replaceChildren(...explanation(steps[chosen]));
  };
  picker.onchange = () => show(picker.selectedIndex);
  steps.forEach(({ row }, index) => {
    rows[row]?.classList.add("explained");
    rows[row]?.addEventListener("click", () => show(index));
  });
  const times = steps.map((step) => step.time_ps);
  show(times.indexOf(Math.max(...times)));
  return [html("h2", {}, "Why: ", picker), body];
}

/** @param {Page} page */
function layOut(page) {
  const tables = page.tables.map(tableOf);
  return [
    html("h1", {}, page.title),
    html("p", {}, page.summary),
    ...tables,
    ...page.notes.map((note) => html("p", { class: "aside" }, `Note: ${note}`)),
    ...(page.steps.length ? stepPicker(page.steps, tables[0]) : []),
    ...(page.charts.length ? [html("h2", {}, "Comparison")] : []),
    html("div", { class: "pair" }, ...page.charts.map(chartFigure)),
    html("h2", {}, "Config"),
    html("p", { class: "aside" }, "With its preset and settings filled in. Saved as a file, it reproduces this run."),
    html("div", { class: "scroll" }, html("pre", {}, page.config)),
  ];
}

document.querySelector("main")?.replaceChildren(...layOut(JSON.parse(document.getElementById("data")?.textContent ?? "")));
