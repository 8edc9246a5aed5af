// Unlike navigator.clipboard, this also works on a page from a plain HTTP share. If it is refused, the text stays selected.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) {
    getSelection().selectAllChildren(target.nextElementSibling);
    const copied = document.execCommand("copy");
    target.textContent = copied ? "Copied" : "Press Ctrl+C";
    if (copied) {
      getSelection().removeAllRanges();
    }
    setTimeout(() => { target.textContent = "Copy"; }, 2000);
  }
});
