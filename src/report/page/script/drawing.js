// Elements, units, colours and the tooltip. All text goes in as text nodes, so none becomes markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/** Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const GRID = "#e4e7eb";
/** Light to dark, so that it reads in grey too. */
const RAMP = [[250, 225, 130], [242, 142, 60], [190, 55, 85], [85, 20, 105]];

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} x @param {number} y @param {"start" | "middle" | "end"} anchor @param {string} text */
function label(x, y, anchor, text) {
  return svg("text", { x, y, "text-anchor": anchor, "dominant-baseline": "middle" }, text);
}

/**
 * A figure that is drawn again whenever its width changes, so its text keeps its size.
 * @param {string} title @param {string} caption @param {(width: number) => Child[]} draw
 */
function figure(title, caption, draw) {
  const body = html("div");
  let drawn = 0;
  new ResizeObserver(() => {
    if (body.clientWidth === drawn || body.clientWidth === 0) return;
    drawn = body.clientWidth;
    requestAnimationFrame(() => body.replaceChildren(...draw(drawn)));
  }).observe(body);
  return html("section", {}, html("h3", {}, title), html("p", { class: "aside" }, caption), body);
}

/** @param {[colour: string, name: string][]} entries */
function legend(entries) {
  const items = entries.map(([colour, name]) => html("span", {}, html("i", { style: `background: ${colour}` }), name));
  return html("div", { class: "legend" }, ...items);
}

/** @param {number} share From 0 to 1. */
function heat(share) {
  const at = Math.min(Math.max(share, 0), 1) * (RAMP.length - 1);
  const low = Math.min(Math.floor(at), RAMP.length - 2);
  const mixed = RAMP[low].map((value, channel) => value + (RAMP[low + 1][channel] - value) * (at - low));
  return `rgb(${mixed.map(Math.round).join(" ")})`;
}

/** @param {string} none @param {string} least @param {string} most */
function heatLegend(none, least, most) {
  const style = `background: linear-gradient(to right, ${[0, 1 / 3, 2 / 3, 1].map(heat).join(", ")})`;
  const result = legend([[GRID, none]]);
  result.append(html("span", {}, least, html("i", { class: "ramp", style }), most));
  return result;
}

/** @param {number} value @param {number} step @param {string[]} units */
function inUnits(value, step, units) {
  let power = 0;
  while (power + 1 < units.length && value >= step ** (power + 1)) power += 1;
  return `${Number((value / step ** power).toPrecision(4))} ${units[power]}`;
}

/** @param {number} picos */
const showTime = (picos) => (picos ? inUnits(picos, 1000, ["ps", "ns", "µs", "ms", "s"]) : "0");
/** @param {number} bytes */
const showBytes = (bytes) => inUnits(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
/** @param {number} rate */
const showRate = (rate) => (rate ? inUnits(rate, 1000, ["B/s", "kB/s", "MB/s", "GB/s", "TB/s"]) : "0");

/**
 * Round values from 0 up to `most`, no more than about `count` of them.
 * @param {number} most @param {number} count
 */
function roundTicks(most, count) {
  const decade = 10 ** Math.floor(Math.log10(most / count));
  const step = decade * ([1, 2, 5].find((factor) => most / (decade * factor) <= count) ?? 10);
  return most > 0 ? Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step) : [0];
}

/**
 * Shows what `tell` says of the pointer's place within the element, each way from 0 to 1.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {(x: number, y: number) => string} tell
 */
function withTip(element, tell) {
  const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));
  /** @param {number} offset @param {number} length */
  const within = (offset, length) => Math.min(Math.max(offset / length, 0), 0.999999);
  /** @param {PointerEvent} event */
  const show = ({ clientX, clientY }) => {
    const box = element.getBoundingClientRect();
    tip.textContent = tell(within(clientX - box.left, box.width), within(clientY - box.top, box.height));
    tip.hidden = false;
    tip.style.left = "0";
    tip.style.left = `${Math.max(0, Math.min(clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${clientY > innerHeight / 2 ? clientY - tip.offsetHeight - 12 : clientY + 18}px`;
  };
  element.onpointermove = element.onpointerdown = show;
  element.onpointerleave = (event) => (tip.hidden = event.pointerType !== "touch");
  return element;
}
