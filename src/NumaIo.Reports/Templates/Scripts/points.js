// The address says which point is open, so that a link to it can be sent, and Back closes it.
let opener = null;

function neighbour(point, step) {
  const links = [...document.querySelectorAll("#points > .scroll tr:not([hidden]) a")];
  const position = links.findIndex(link => link.hash === `#${point.id}`);
  return position < 0 ? undefined : links[position + step];
}

function open(point) {
  document.querySelector(".point.chosen")?.classList.remove("chosen");
  point.classList.add("chosen");
  for (const button of point.querySelectorAll("[data-step]")) {
    button.disabled = !neighbour(point, Number(button.dataset.step));
  }
  point.showModal();
  point.querySelector("[data-close]").focus();
}

function unfold(target) {
  for (let fold; (fold = target.closest("details:not([open])")); ) {
    fold.open = true;
    target.scrollIntoView();
  }
}

function follow() {
  const target = document.getElementById(location.hash.slice(1));
  document.querySelector(".point[open]")?.close();
  if (target?.matches(".point")) {
    open(target);
  } else if (target) {
    unfold(target);
  }
}

function step(point, by) {
  const link = neighbour(point, by);
  history.replaceState(null, "", link.href);
  opener = opener?.closest("#points") ? link : opener;
  follow();
  document.querySelector(`.point[open] [data-step="${by}"]`).focus();
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#point/']");
  const ofRow = target.closest("tr")?.querySelector("a[href^='#point/']");
  if (link) {
    opener = link;
  } else if (ofRow && getSelection().isCollapsed) {
    ofRow.click();
  } else if (target.matches("[data-step]")) {
    step(target.closest(".point"), Number(target.dataset.step));
  } else if (target.matches(".point[open], [data-close]")) {
    // The dialog itself is hit only through its backdrop.
    target.closest(".point").close();
  }
});

document.addEventListener("close", ({ target }) => {
  if (!target.open && location.hash === `#${target.id}`) {
    history.replaceState(null, "", location.href.split("#")[0]);
    opener?.focus();
    opener = null;
  }
}, { capture: true });

// On paper the point that was last open follows the table.
addEventListener("beforeprint", () => document.querySelector(".point[open]")?.close());
addEventListener("hashchange", follow);
follow();
