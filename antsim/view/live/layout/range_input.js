// A labelled slider, with a box for its number or with the text of its stop. See native.py.

// A comma is a decimal point, as in much of the world. "1,000" could mean either, so it is refused.
function parsed(text) {
  const isAmbiguous = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text);
  return text && !isAmbiguous ? Number(text.replace(",", ".")) : NaN;
}

function render({ model, el }) {
  el.classList.add("antsim-range");
  el.innerHTML = `<label><span></span><input type="range"></label>
    <input type="text" inputmode="decimal"><span aria-hidden="true"></span>`;
  const [label, slider, box, words] = el.querySelectorAll("span, input");

  function show() {
    const [name, value, stops] = ["description", "value", "stops"].map((key) => model.get(key));
    label.textContent = name;
    el.title = model.get("tooltip") ?? ""; // ipywidgets sets it only where there is no description
    box.ariaLabel = `${name}, as a number`;
    box.hidden = stops.length > 0;
    words.hidden = !box.hidden;
    if (stops.length) {
      const gaps = stops.map((stop) => Math.abs(stop[1] - value));
      const nearest = gaps.indexOf(Math.min(...gaps));
      Object.assign(slider, { min: 0, max: stops.length - 1, step: 1, value: nearest });
      slider.ariaValueText = words.textContent = stops[nearest][0];
    } else {
      for (const key of ["min", "max", "step", "value"]) slider[key] = model.get(key);
      box.value = Number.isInteger(value) ? value : Number(value.toPrecision(6));
      box.setCustomValidity("");
    }
  }

  function send(value) {
    model.set("value", value);
    model.save_changes();
    show();
  }

  slider.addEventListener("input", () => {
    send(model.get("stops")[slider.value]?.[1] ?? slider.valueAsNumber);
  });
  box.addEventListener("change", () => {
    const [low, high, isWhole] = ["min", "max", "is_whole"].map((key) => model.get(key));
    const value = parsed(box.value.trim());
    if (low <= value && value <= high && (!isWhole || Number.isInteger(value))) return send(value);
    show();
    box.setCustomValidity(`Type a ${isWhole ? "whole " : ""}number from ${low} to ${high}.`);
    box.reportValidity();
  });
  for (const key of ["value", "min", "max", "stops"]) model.on(`change:${key}`, show);
  show();
}

export default { render };
