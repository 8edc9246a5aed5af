const words = new Intl.Collator("en", { numeric: true });

// Spells out the sizes and grouped numbers within a text, so that 512KiB comes before 1MiB, and 900 before 1,200.
function spelledOut(text) {
  return text
    .replace(/\b\d{1,3}(,\d{3})+\b/g, number => number.replaceAll(",", ""))
    .replace(/\b(\d+(?:\.\d+)?) ?([kmgt])(i?)b?\b/gi, (_, number, prefix, binary) =>
      Math.round(number * (binary ? 1024 : 1000) ** ("kmgt".indexOf(prefix.toLowerCase()) + 1)));
}

// A number, or else a text, or null when there is no value.
function valueOf(cell) {
  const text = cell.textContent;
  if (cell.dataset.sort) {
    return Number(cell.dataset.sort);
  }
  if (cell.classList.contains("n") && /^[±-]?\d[\d,.]*%?$/.test(text)) {
    return parseFloat(text.replace(/[±,]/g, ""));
  }
  return text === "-" ? null : spelledOut(text);
}

function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelectorAll("th").forEach(other => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  // In either direction, words such as "unknown" follow the numbers, and what has no value goes last.
  const kind = value => ["number", "string", "object"].indexOf(typeof value);
  const compare = (a, b) => kind(a) - kind(b) || sign * (typeof a === "string" ? words.compare(a, b) : a - b);
  const body = table.tBodies[0];
  const rows = [...body.rows].map(row => ({ row, value: valueOf(row.cells[heading.cellIndex]) }));
  body.append(...rows.sort((a, b) => compare(a.value, b.value)).map(({ row }) => row));
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("th");
  if (heading?.querySelector("button")) {
    sortBy(heading);
  }
});
