// A labelled dropdown whose options come in groups. See native.py.

function render({ model, el }) {
  el.classList.add("antsim-select");
  el.innerHTML = "<label><span></span><select></select></label>";
  const [label, select] = el.querySelectorAll("span, select");

  function show() {
    label.textContent = model.get("description");
    const groups = model.get("groups").map(([heading, options]) => {
      const group = Object.assign(document.createElement("optgroup"), { label: heading });
      group.append(...options.map((option) => new Option(option, option)));
      return group;
    });
    select.replaceChildren(...groups);
    select.value = model.get("value");
  }

  select.addEventListener("change", () => {
    model.set("value", select.value);
    model.save_changes();
  });
  // An arrow opens the list. Otherwise it would pick every option on the way to the wanted one.
  select.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") && select.showPicker) {
      event.preventDefault();
      select.showPicker();
    }
  });
  for (const key of ["value", "groups"]) model.on(`change:${key}`, show);
  show();
}

export default { render };
