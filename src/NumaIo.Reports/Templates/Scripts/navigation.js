// Marks the section in view, and keeps its link in sight where the row of links slides.
const row = document.querySelector("nav > div");
const links = [...row.children];

function mark() {
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const line = atEnd ? innerHeight : row.getBoundingClientRect().bottom + 60;
  const current = links.findLast(link => document.querySelector(link.hash).getBoundingClientRect().top <= line) ?? links[0];
  if (!current.hasAttribute("aria-current")) {
    links.forEach(link => link.removeAttribute("aria-current"));
    current.setAttribute("aria-current", "true");
    row.scrollLeft = current.offsetLeft - (row.clientWidth - current.offsetWidth) / 2;
  }
}

addEventListener("scroll", mark, { passive: true });
mark();
