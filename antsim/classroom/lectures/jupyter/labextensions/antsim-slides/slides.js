// A JupyterLab extension that only `antsim present` loads. It lets widgets work in RISE, and it
// replaces the notebook's keys, with which a lecturer could delete a cell or skip a slide.

const IN_SIGHT = "section.present > section.present .jp-Cell:not(.fragment:not(.visible) *)";

// Runs the cell that is being edited, or else the slide's next one. Skipped cells run first.
function run({ content, sessionContext }) {
  const code = content.widgets.filter((cell) => cell.model.type === "code");
  const isNew = (cell) => !cell.model.executionCount && cell.model.executionState !== "running";
  const inSight = code.filter((cell) => cell.node.matches(IN_SIGHT));
  const edited = inSight.find((cell) => cell.editor.hasFocus());
  const chosen = edited ?? inSight.find(isNew) ?? inSight.at(-1);
  if (!chosen) return;
  const skipped = code.slice(0, code.indexOf(chosen)).filter(isNew);
  sessionContext.ready.then(() => {
    for (const cell of [...skipped, chosen]) cell.constructor.execute(cell, sessionContext);
  });
}

function press(event, notebook) {
  const { key, keyCode, target } = event;
  if (key === "Enter" && (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey)) {
    run(notebook);
    target.blur();
  } else if (/^z$/i.test(key) && (event.ctrlKey || event.metaKey) && target.isContentEditable) {
    const { editor } = notebook.content.activeCell; // RISE has no Edit menu, which would do this
    event.shiftKey ? editor.redo() : editor.undo();
  } else if (key === "i" && target === document.body) {
    notebook.sessionContext.session.kernel.interrupt();
  } else if (/^Page(Up|Down)$/.test(key) && target !== document.body) {
    target.blur(); // a presenter's remote must work while a control or an editor has the keys
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode, bubbles: true }));
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

function activate({ shell }) {
  const listen = (type, action) => addEventListener(type, action, { capture: true });
  listen("keydown", (event) => press(event, shell.currentWidget));
  listen("focusin", ({ target }) => target.matches(".jp-Notebook, .jp-Cell") && target.blur());
  listen("dblclick", (event) => event.target.closest(".jp-MarkdownCell") && event.stopPropagation());
}

window._JUPYTERLAB["antsim-slides"] = {
  // ipywidgets imports JupyterLab's console without needing it, and RISE does not have it.
  init(shared) {
    shared["@jupyterlab/console"] ??= { "4.99.0": { get: async () => () => ({}) } };
  },
  get: async () => () => [{ id: "antsim-slides:keys", autoStart: true, activate }],
};
