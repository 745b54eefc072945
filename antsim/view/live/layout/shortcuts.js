// Keys and roles that concern a whole view. See native.py.

// On a button or a slider, JupyterLab would take Enter for "edit the cell", an arrow for "next
// cell", and "d d" for "delete it". It listens on the document, so the key stops just below that.
function keepForControl(event) {
  const isCommand =
    event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" ||
    (event.shiftKey && event.key === "Enter");
  if (!isCommand && event.target.matches(".antsim-view :is(button, input, select)")) {
    event.stopPropagation();
  }
}

// ipywidgets marks the chosen tab or tool only by a class, which a screen reader does not see.
function announceChoices(view) {
  for (const button of view?.querySelectorAll(".widget-toggle-button") ?? []) {
    const isChosen = String(button.classList.contains("mod-active"));
    if (button.getAttribute("aria-pressed") !== isChosen) button.setAttribute("aria-pressed", isChosen);
  }
}

function render({ el }) {
  const listening = new AbortController();
  const { signal } = listening;
  const leavePictureOnly = (event) => {
    if (event.key !== "Escape") return;
    el.closest(".antsim-picture-only")?.querySelector(".antsim-mode").click();
  };
  document.body.addEventListener("keydown", keepForControl, { signal });
  document.addEventListener("keydown", leavePictureOnly, { signal, capture: true });
  // The view is not on the page yet, so it cannot be watched by itself.
  const watching = new MutationObserver(() => announceChoices(el.closest(".antsim-view")));
  watching.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
  signal.addEventListener("abort", () => watching.disconnect());
  return () => listening.abort();
}

export default { render };
