const form = document.querySelector(".filters");
const status = form?.querySelector("[role=status]");
const all = status?.textContent;

function show(choices) {
  const { rows } = document.querySelector("#points > .scroll tbody");
  let shown = 0;
  for (const row of rows) {
    row.hidden = choices.some(choice => row.cells[choice.dataset.column].textContent !== choice.value);
    shown += !row.hidden;
  }
  status.textContent = choices.length > 0 ? `${shown.toLocaleString("en")} of ${all}` : all;
}

form?.addEventListener("change", () => show([...form.querySelectorAll("select")].filter(choice => choice.value)));
form?.addEventListener("reset", () => show([]));
