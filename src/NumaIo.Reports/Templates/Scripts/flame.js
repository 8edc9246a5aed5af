function zoom({ style, parentElement: flame }) {
  flame.style.setProperty("--from", style.getPropertyValue("--left"));
  flame.style.setProperty("--span", style.getPropertyValue("--width"));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".flame button")) {
    zoom(target);
  }
});
