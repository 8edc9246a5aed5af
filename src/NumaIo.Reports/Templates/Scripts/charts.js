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

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-save]")) {
    save(target.closest("figure"), target.dataset.save);
  }
});
