function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelectorAll("th").forEach(other => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const text = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => {
    if (!heading.classList.contains("n")) {
      return sign * text.compare(a.textContent, b.textContent);
    }
    // What was not measured goes last in either direction.
    const missing = !a.dataset.sort - !b.dataset.sort;
    return missing || sign * (a.dataset.sort - b.dataset.sort) || 0;
  };
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex])));
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) {
    sortBy(target.closest("th"));
  }
});
