// The legend of an experiment's charts: a box hides a combination, and pointing at one fades the rest.
// It listens on the document, so it serves charts that are put there later too.

/**
 * The charts and the number of the combination that an event is about.
 * @param {Event} event
 */
function combinationAt({ target }) {
  const element = target instanceof Element ? target : null;
  const drawings = element?.closest(".experiment")?.querySelectorAll("svg [data-combination]") ?? [];
  const number = element?.closest("[data-combination]")?.getAttribute("data-combination") ?? null;
  return { drawings, number };
}

document.addEventListener("change", (event) => {
  const { drawings, number } = combinationAt(event);
  const isHidden = event.target instanceof HTMLInputElement && !event.target.checked;
  for (const drawing of drawings) {
    if (drawing.getAttribute("data-combination") === number) drawing.classList.toggle("hidden", isHidden);
  }
});

for (const type of ["pointerover", "pointerout"]) {
  document.addEventListener(type, (event) => {
    const { drawings, number } = combinationAt(event);
    const chosen = type === "pointerover" ? number : null;
    for (const drawing of drawings) {
      drawing.classList.toggle("faded", chosen !== null && drawing.getAttribute("data-combination") !== chosen);
    }
  });
}
