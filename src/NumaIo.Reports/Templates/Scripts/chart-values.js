// Gives a chart's exact values to a mouse, a finger and the keyboard, and hides lines from its legend.
// A spot is a mark, a cell or a legend entry. Figure.cs writes them beside each chart, in rows.

const REACH = 36;
const OVERLAP = 4;
const MOST_LISTED = 6;
const HELP = "Arrow keys move between values. Enter opens a value's point, or hides a line in the legend, which is the last row.";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);

const tip = element("div", { className: "chart-tip" });
const ring = element("div", { className: "chart-ring" });
const voice = element("div", { className: "chart-voice" });
voice.setAttribute("role", "status");
document.querySelector("main").append(voice);

const charts = new WeakMap();
let current = null;
let byTouch = false;

function chartOf(plot) {
  if (!charts.has(plot)) {
    const { anchors, rows } = JSON.parse(plot.nextElementSibling.textContent);
    const chart = { plot, rows, hidden: new Set() };
    for (const row of rows) {
      row.spots = row.spots.map(([text, full, narrow, point], position) => ({
        chart, row, position, text, full, narrow, anchor: document.getElementById(anchors[point])?.id,
      }));
    }
    charts.set(plot, chart);
  }
  return charts.get(plot);
}

const shownRows = chart => chart.rows.filter(row => !chart.hidden.has(row.line));

// The drawing that the style sheet shows, and where a spot lies in it, in the page's pixels.
function viewOf({ plot }) {
  const svg = [...plot.querySelectorAll("svg")].find(svg => svg.getClientRects().length > 0);
  const frame = svg.getBoundingClientRect();
  const scale = frame.width / svg.viewBox.baseVal.width;
  const drawing = svg.getAttribute("class");
  return spot => {
    const [x, y, width, height] = spot[drawing].map(value => value * scale);
    return { x: frame.left + x, y: frame.top + y, width, height };
  };
}

function spotAt(chart, { clientX, clientY }) {
  const boxOf = viewOf(chart);
  const outside = (at, from, size) => Math.max(from - at, at - from - size, 0);
  let [nearest, shortest] = [null, REACH];
  for (const spot of shownRows(chart).flatMap(row => row.spots)) {
    const box = boxOf(spot);
    const distance = Math.hypot(outside(clientX, box.x, box.width), outside(clientY, box.y, box.height));
    if (distance < shortest && (distance === 0 || !spot.row.legend)) {
      [nearest, shortest] = [spot, distance];
    }
  }
  return nearest;
}

// Marks of other lines that lie under this one could not be pointed at.
function beneath(spot, boxOf) {
  const { x, y } = boxOf(spot);
  const distance = other => Math.hypot(boxOf(other).x - x, boxOf(other).y - y);
  const others = spot.row.line === undefined ? [] : shownRows(spot.chart).filter(row => row !== spot.row && row.line !== undefined);
  return others.map(row => least(row.spots, distance)).filter(other => distance(other) < OVERLAP);
}

function words({ chart, row, position, text }) {
  if (!row.legend) {
    return [row.name, text];
  }
  return [text, chart.hidden.has(position) ? "Hidden. Choose it to show the line." : "Shown. Choose it to hide the line."];
}

function place(node, x, y) {
  const origin = node.parentElement.getBoundingClientRect();
  node.style.left = `${x - origin.left}px`;
  node.style.top = `${y - origin.top}px`;
}

function show(spot, { alone = false } = {}) {
  current = spot;
  if (!spot) {
    tip.remove();
    ring.remove();
    return;
  }
  spot.chart.last = spot;
  const boxOf = viewOf(spot.chart);
  const box = boxOf(spot);
  const listed = alone ? [spot] : [spot, ...beneath(spot, boxOf)].slice(0, MOST_LISTED);
  tip.replaceChildren(...listed.map(words).flatMap(([name, text]) => [element("b", { textContent: name }), element("div", { textContent: text })]));
  if (spot.anchor && byTouch) {
    tip.append(element("a", { href: `#${spot.anchor}`, textContent: "Show this point", tabIndex: -1 }));
  }
  spot.chart.plot.append(ring, tip);

  ring.classList.toggle("mark", box.width === 0);
  Object.assign(ring.style, { width: `${box.width}px`, height: `${box.height}px` });
  place(ring, box.x, box.y);

  // Above the spot, where no finger covers it, and within the chart's sides.
  const frame = spot.chart.plot.getBoundingClientRect();
  tip.style.left = "0";
  const x = Math.max(frame.left + 4, Math.min(box.x + (box.width - tip.offsetWidth) / 2, frame.right - tip.offsetWidth - 4));
  const above = box.y - tip.offsetHeight - 12;
  place(tip, x, above >= Math.max(frame.top - 40, 48) ? above : box.y + box.height + 12);
}

function toggle({ chart, position: line }) {
  const hide = !chart.hidden.delete(line);
  if (hide) {
    chart.hidden.add(line);
  }
  // As attributes, so that a saved chart is the one that was seen.
  chart.plot.querySelectorAll(`[data-line="${line}"]`).forEach(group => group.setAttribute("display", hide ? "none" : "inline"));
  chart.plot.querySelectorAll(`[data-key="${line}"]`).forEach(group => group.setAttribute("opacity", hide ? 0.3 : 1));
}

function open(spot) {
  show(null);
  location.hash = spot.anchor;
}

function moved(chart, spot, key) {
  const rows = shownRows(chart);
  if (!spot) {
    return rows.includes(chart.last?.row) ? chart.last : rows[0].spots[0];
  }
  const { spots } = spot.row;
  const along = step => spots[Math.max(0, Math.min(spot.position + step, spots.length - 1))];
  const across = step => {
    const row = rows.at((rows.indexOf(spot.row) + step) % rows.length);
    if (row.legend) {
      return row.spots[spot.row.line ?? 0];
    }
    const boxOf = viewOf(chart);
    const from = boxOf(spot);
    return least(row.spots, other => Math.abs(boxOf(other).x - from.x) + Math.abs(boxOf(other).y - from.y) / 1000);
  };
  const page = Math.ceil(spots.length / 10);
  return {
    ArrowLeft: () => along(-1),
    ArrowRight: () => along(1),
    PageUp: () => along(-page),
    PageDown: () => along(page),
    Home: () => spots[0],
    End: () => spots.at(-1),
    ArrowUp: () => across(-1),
    ArrowDown: () => across(1),
  }[key]();
}

function announce(spot) {
  byTouch = false;
  show(spot, { alone: true });
  ring.scrollIntoView({ block: "nearest" });
  voice.textContent = words(spot).join("\n").replaceAll("\n", ". ");
}

function onKey(event) {
  const chart = chartOf(event.currentTarget);
  const spot = current?.chart === chart ? current : null;
  const chooses = event.key === "Enter" || event.key === " ";
  if (event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (/^(Arrow|Page(Up|Down)$|Home$|End$)/.test(event.key)) {
    announce(moved(chart, spot, event.key));
  } else if (chooses && spot?.row.legend) {
    toggle(spot);
    announce(spot);
  } else if (chooses && spot?.anchor) {
    open(spot);
  } else {
    return;
  }
  event.preventDefault();
}

function onHover(event) {
  if (event.pointerType === "touch") {
    return;
  }
  byTouch = false;
  const spot = spotAt(chartOf(event.currentTarget), event);
  event.currentTarget.style.cursor = spot?.anchor || spot?.row.legend ? "pointer" : "";
  if (spot !== current) {
    show(spot);
  }
}

// A finger cannot hover, so its tap gives the values, with a link to the point.
function onClick(event) {
  if (event.target.closest("a")) {
    setTimeout(() => show(null));
    return;
  }
  const spot = spotAt(chartOf(event.currentTarget), event);
  if (spot?.row.legend) {
    toggle(spot);
    show(byTouch ? null : spot);
  } else if (spot?.anchor && !byTouch) {
    open(spot);
  } else {
    show(spot);
  }
}

for (const plot of document.querySelectorAll("figure .plot")) {
  plot.tabIndex = 0;
  plot.setAttribute("role", "application");
  plot.setAttribute("aria-roledescription", "chart");
  plot.setAttribute("aria-label", plot.firstElementChild.getAttribute("aria-label"));
  plot.setAttribute("aria-description", HELP);
  plot.addEventListener("keydown", onKey);
  plot.addEventListener("pointermove", onHover);
  plot.addEventListener("click", onClick);
  plot.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && show(null));
  plot.addEventListener("focus", () => plot.matches(":focus-visible") && announce(moved(chartOf(plot), null)));
  plot.addEventListener("blur", ({ relatedTarget }) => !plot.contains(relatedTarget) && !byTouch && current?.chart.plot === plot && show(null));
}

document.addEventListener("pointerdown", ({ target, pointerType }) => {
  byTouch = pointerType === "touch";
  if (!target.closest(".plot")) {
    show(null);
  }
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));

// A phone's address bar changes only the height.
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) {
    width = innerWidth;
    show(null);
  }
});
