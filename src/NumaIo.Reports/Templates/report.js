"use strict";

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

function download(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function save(figure, format) {
  const copy = figure.querySelector("svg").cloneNode(true);
  copy.appendChild(document.createElementNS(copy.namespaceURI, "style")).textContent = document.getElementById("fonts").textContent;
  const svg = new XMLSerializer().serializeToString(copy);
  const name = `${figure.dataset.name}.${format}`;
  if (format === "svg") {
    download(new Blob([svg], { type: "image/svg+xml" }), name);
    return;
  }
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(svg);
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * 2;
  canvas.height = image.height * 2;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob(blob => download(blob, name));
}

function zoom({ style, parentElement: flame }) {
  flame.style.setProperty("--from", style.getPropertyValue("--left"));
  flame.style.setProperty("--span", style.getPropertyValue("--width"));
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) {
    sortBy(target.closest("th"));
  } else if (target.matches(".flame button")) {
    zoom(target);
  } else if (target.matches("[data-save]")) {
    save(target.closest("figure"), target.dataset.save);
  }
});

// Paper cannot unfold, so printing opens everything but the long lists of commands.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open]):not(.screen)")];
  folded.forEach(details => { details.open = true; });
});
addEventListener("afterprint", () => folded.forEach(details => { details.open = false; }));
