// The browser's half of surface.py: shows frames, and reports the size, the pointer and the keys.

const NEAR_PIXELS = 60; // a stroke may start this far outside the picture
const CONTROLS = "a, button, canvas, input, label, select, summary, [contenteditable], [role=menu]";
const RETRY_SECONDS = 10;
const NO_SERVER = "No connection to the server. Has it stopped? Trying again…";
const NO_ANSWER = "Connected again. Waiting for the kernel…";
const NO_KERNEL = "The kernel has stopped.";

function render({ model, el }) {
  const ending = new AbortController();
  const canvas = document.createElement("canvas");
  canvas.className = `antsim-${model.get("role")}`;
  canvas.setAttribute("aria-label", model.get("role")); // until a frame brings its own
  canvas.tabIndex = 0;
  el.classList.add("antsim-surface");
  el.append(canvas);
  const surface = {
    model,
    el,
    canvas,
    view: () => el.closest(".antsim-view"),
    onEnd: (action) => ending.signal.addEventListener("abort", action),
    listen: (target, type, action, capture = false) =>
      target.addEventListener(type, action, { signal: ending.signal, capture }),
    send(event, ...values) {
      // Jupyter would keep messages for a lost kernel, and deliver stale clicks later.
      const kernel = model.widget_manager.kernel;
      if (!kernel || kernel.connectionStatus === "connected") model.send({ event, values });
    },
  };
  showFrames(surface);
  reportSize(surface);
  reportPointer(surface);
  reportKeys(surface);
  if (model.get("role") === "picture") watchKernel(surface);
  surface.send("ready");
  return () => ending.abort();
}

function showFrames({ model, el, canvas, view, send, onEnd }) {
  const context = canvas.getContext("2d", { alpha: false });
  let queue = Promise.resolve();
  let shown = 0; // pictures that are drawn between two refreshes of the screen count as one
  let isDrawn = false;

  async function paint(frame) {
    if (frame !== model.get("frame")) return; // a newer one is waiting
    const [image, layer] = await Promise.all([
      createImageBitmap(new Blob([frame.image])),
      frame.layer && model.widget_manager.get_model(frame.layer),
    ]);
    if (canvas.width !== image.width) canvas.width = image.width;
    if (canvas.height !== image.height) canvas.height = image.height;
    canvas.setAttribute("aria-label", frame.label);
    context.drawImage(image, 0, 0);
    image.close();
    if (layer) context.drawImage(layer.canvas, 0, 0, canvas.width, canvas.height);
    if (!isDrawn) requestAnimationFrame(() => ([shown, isDrawn] = [shown + 1, false]));
    isDrawn = true;
  }

  const enqueue = (work) => (queue = queue.then(work).catch(console.error));
  const show = (frame = model.get("frame")) => frame.image && enqueue(() => paint(frame));
  model.on("change:frame", () => show());
  model.on("msg:custom", ({ receipt }) => {
    if (receipt) enqueue(() => send("receipt", receipt, shown, performance.now() / 1000));
  });
  show();

  // The view is laid out round the picture's shape. It is found only once this is on the page.
  function showShape() {
    for (const one of [el, view()]) one?.style.setProperty("--antsim-shape", model.get("shape"));
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(showShape));
  observer.observe(el);
  model.on("change:shape", showShape);
  showShape();
  onEnd(() => {
    observer.disconnect();
    canvas.width = canvas.height = 0; // or else the browser would keep its pixels
  });
}

function reportSize({ canvas, send, listen, onEnd }) {
  let timer;
  function report() {
    const { width, height } = canvas.getBoundingClientRect();
    send("size", width * devicePixelRatio, height * devicePixelRatio);
    if (canvas.closest(".reveal section:not(.present)")) send("left");
  }
  function reportSoon() {
    clearTimeout(timer); // each new size costs a new ground, so wait for the end of a resize
    timer = setTimeout(report, 100);
  }
  // The density changes when the window moves to another screen, and no event says so reliably.
  let density = devicePixelRatio;
  const poll = setInterval(() => {
    if (density !== devicePixelRatio) reportSoon();
    density = devicePixelRatio;
  }, 500);
  const observer = new ResizeObserver(reportSoon);
  observer.observe(canvas);
  listen(canvas, "reconnected", report);
  onEnd(() => {
    observer.disconnect();
    clearInterval(poll);
    clearTimeout(timer);
  });
}

function reportPointer({ model, canvas, send, listen }) {
  let pressed = null; // the id of the pointer that is down

  function report(type, { clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (width && height) send(type, (clientX - left) / width, (clientY - top) / height);
  }
  function startsStroke({ target, clientX: x, clientY: y }) {
    if (!model.get("takes_strokes") || target.closest(CONTROLS)) return false;
    const { left, top, right, bottom, width } = canvas.getBoundingClientRect();
    const distance = Math.max(left - x, x - right, top - y, y - bottom);
    const isAround = target.closest(".antsim-view, .jp-Cell") || target.contains(canvas);
    return width && isAround && distance > 0 && distance < NEAR_PIXELS;
  }
  function press(event) {
    if (event.button || !event.isPrimary) return;
    if (event.target !== canvas && !startsStroke(event)) return;
    pressed = event.pointerId;
    // Only a game takes the keys from the notebook when it is clicked.
    if (!model.get("is_game")) canvas.removeAttribute("tabindex");
    report("down", event);
  }
  function move(event) {
    const hovers = pressed === null && event.target === canvas && model.get("takes_hover");
    if (event.pointerId === pressed || hovers) report("move", event);
  }
  function release(event) {
    if (event.pointerId !== pressed) return;
    pressed = null;
    canvas.tabIndex = 0;
    event.type === "pointerup" ? report("up", event) : send("cancel");
  }
  listen(window, "pointerdown", press, true);
  listen(window, "pointermove", move, true);
  listen(window, "pointerup", release, true);
  listen(window, "pointercancel", release, true);
  for (const type of ["selectstart", "dragstart"]) {
    listen(window, type, (event) => pressed !== null && event.preventDefault(), true);
  }
  // JupyterLab would drag the cell by its margin.
  const isOutside = (event) => pressed !== null && event.target !== canvas;
  listen(window, "mousedown", (event) => isOutside(event) && event.stopPropagation(), true);
}

function reportKeys({ model, canvas, send, listen }) {
  function press(event) {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (target !== canvas || ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return;
    const [isTaken, isGame] = [model.get("taken_keys").includes(key), model.get("is_game")];
    if (isTaken) send("key", key);
    else if (isGame && (key === "Escape" || key === "Tab")) send("key", "Escape");
    // In a game, a stray key must not reach the notebook, where `d d` deletes a cell.
    if (isTaken || (isGame && (key.length === 1 || key.startsWith("Arrow")))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (key === "Escape") {
      const around = canvas.parentElement.closest("[tabindex]");
      around ? around.focus({ preventScroll: true }) : canvas.blur();
    }
  }
  listen(window, "keydown", press, true);
  canvas.setAttribute("role", "img");
  model.on("msg:custom", (message) => {
    if (message.do === "focus") canvas.focus({ preventScroll: true });
  });
}

// A busy kernel is as silent as a dead one, so only Jupyter's own connection can tell them apart.
function watchKernel({ model, el, canvas, view, send, onEnd }) {
  const kernel = model.widget_manager.kernel;
  if (!kernel) return; // some editors keep it to themselves
  const banner = document.createElement("div");
  banner.className = "antsim-lost";
  banner.setAttribute("role", "alert");
  el.append(banner);
  let trouble = "";

  function say(text) {
    if (text === trouble || trouble === NO_KERNEL) return;
    trouble = text;
    const cure = el.closest(".antsim-lecture") ? "Load the page" : "Run the cells";
    banner.textContent = text === NO_KERNEL ? `${text} ${cure} again.` : text;
    view()?.classList.toggle("antsim-offline", Boolean(text));
  }
  function check() {
    if (kernel.isDisposed || /dead|restarting|terminating/.test(kernel.status)) say(NO_KERNEL);
    else if (kernel.connectionStatus !== "connected") say(NO_SERVER);
    else if (trouble === NO_SERVER) {
      say(NO_ANSWER);
      send("ready");
      canvas.dispatchEvent(new Event("reconnected"));
    }
  }
  // Jupyter waits longer and longer between its own attempts, and then gives up.
  const timer = setInterval(() => {
    check();
    if (trouble === NO_SERVER) kernel.reconnect().catch(() => {});
  }, 1000 * RETRY_SECONDS);
  const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
  for (const signal of signals) signal.connect(check);
  check();
  model.on("change:frame", () => trouble === NO_ANSWER && say(""));
  onEnd(() => {
    clearInterval(timer);
    for (const signal of signals) signal.disconnect(check);
  });
}

export default { render };
