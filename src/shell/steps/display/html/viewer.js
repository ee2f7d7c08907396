// The view of a recorded run, for pupitre's page and for the file of `derouler --html`.
// It is JavaScript so that Cargo alone can put it in that file; the page's compiler checks its types.
// Users' text only ever becomes text nodes.

/**
 * @typedef {[text: string, tint: string | null][]} Line
 * @typedef {{name: string, firstLine: number, lines: Line[]}} Source
 * @typedef {{start: number, last: number, sources: Source[], output: string,
 *   notice: string | null, hasError: boolean}} Outline
 * @typedef {[name: string, text: string, isChanged: boolean]} Variable
 * @typedef {{title: string, isRunning: boolean, variables: Variable[]}} Scope
 * @typedef {{kind: "forward" | "back" | "over" | "backOver" | "out" | "error"}
 *   | {kind: "to", step: number} | {kind: "line", line: number}
 *   | {kind: "change", name: string}} Move
 */

/**
 * `printed` counts bytes of the output, in UTF-8.
 * @template Picture
 * @typedef {{step: number, source: number, line: number, waiting: number[], caption: string,
 *   phase: "line" | "item" | "exit" | "error" | "end", hint: string | null, printed: number,
 *   scopes: Scope[], picture?: Picture}} Frame
 */

/**
 * @template Picture
 * @typedef {{go(from: number, move: Move): Promise<Frame<Picture> | null>,
 *   draw(picture: Picture): Element}} Player
 */

/** Of the output so far, only the end is shown. */
const MOST_OUTPUT = 20_000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} name
 * @param {string} title
 */
function pane(name, title) {
  const heading = make("h2", {}, title);
  const body = make("div", { tabindex: "0", role: "group", "aria-label": title });
  return { heading, body, element: make("section", { class: `steps-${name}` }, heading, body) };
}

/**
 * Each with its label, its key, and what it does.
 * @param {Outline} outline
 * @returns {[label: string, key: string, tip: string, move: Move][]}
 */
function commandsOf({ last, hasError }) {
  /** @type {ReturnType<typeof commandsOf>} */
  const commands = [
    ["Début", "Home", "Au premier pas (touche Début)", { kind: "to", step: 0 }],
    ["Reculer", "ArrowLeft", "Un pas en arrière (←)", { kind: "back" }],
    ["Avancer", "ArrowRight", "Un pas en avant (→)", { kind: "forward" }],
    ["Sauter", "ArrowDown", "Sans entrer dans les appels (↓, ou ↑ pour reculer)", { kind: "over" }],
    ["Sortir", "s", "À la fin de cet appel (S)", { kind: "out" }],
    ["Fin", "End", "Au dernier pas (touche Fin)", { kind: "to", step: last }],
    ["Erreur", "e", "À l’erreur (E)", { kind: "error" }],
  ];
  return commands.filter(([, , , { kind }]) => hasError || kind !== "error");
}

/**
 * `press` is to be given the keys.
 * @template Picture
 * @param {Outline} outline
 * @param {Player<Picture>} player
 */
export function stepViewer(outline, player) {
  const count = (/** @type {number} */ number) => number.toLocaleString("fr");
  const commands = commandsOf(outline);
  const bytes = new TextEncoder().encode(outline.output);
  const [code, calls, objects, output] = [
    pane("code", "Code"),
    pane("calls", "Appels et variables"),
    pane("objects", "Objets"),
    pane("output", "Affichage"),
  ];
  const slider = make("input", { type: "range", max: `${outline.last}`, "aria-label": "Pas" });
  const counter = make("span", { class: "steps-counter" });
  const caption = make("p", { class: "steps-caption", role: "status" });
  const lineField = make("input", { type: "number", min: "1", "aria-label": "Numéro de ligne" });
  const lineButton = make("button", { class: "button" }, "Aller à la ligne");
  const lineForm = make("form", {}, lineButton, lineField);

  /** @type {Frame<Picture> | null} */
  let shown = null;
  /** @type {Move[]} */
  const pending = [];

  /** @param {Move} move */
  async function go(move) {
    // While the slider is dragged, only its latest place matters.
    if (move.kind === "to") pending.splice(1);
    if (pending.push(move) > 1) return;
    for (let next; (next = pending[0]); pending.shift()) {
      const frame = await player.go(shown?.step ?? 0, next).catch(() => null);
      if (frame) show(frame);
      else if (next.kind === "line") caption.textContent = `Aucun pas sur la ligne ${next.line}.`;
    }
    if (shown) slider.value = `${shown.step}`;
  }

  /** @param {Frame<Picture>} frame */
  function show(frame) {
    showCode(frame);
    showCalls(frame);
    shown = frame;
    counter.textContent = `pas ${count(frame.step + 1)} sur ${count(outline.last + 1)}`;
    slider.ariaValueText = counter.textContent;
    const variables = frame.scopes.flatMap((scope) => scope.variables);
    const changes = variables.filter((it) => it[2]).map(([name, text]) => `${name} = ${text}`);
    caption.classList.toggle("is-error", frame.phase === "error");
    caption.replaceChildren(
      make("strong", {}, frame.caption),
      frame.hint ? ` Aide : ${frame.hint}` : "",
      make("span", { class: "steps-spoken" }, ` ${changes.join(", ")}`),
    );
    const picture = frame.picture === undefined ? "" : player.draw(frame.picture);
    if (objects.body.firstChild !== picture) objects.body.replaceChildren(picture);
    const start = Math.max(0, frame.printed - MOST_OUTPUT);
    output.body.textContent = new TextDecoder().decode(bytes.subarray(start, frame.printed));
    output.body.scrollTop = output.body.scrollHeight;
  }

  /** @param {Frame<Picture>} frame */
  function showCode({ source: index, line, waiting, phase }) {
    const source = outline.sources[index];
    if (!source) return;
    if (index !== shown?.source) {
      code.heading.textContent = source.name.startsWith("<") ? "Code" : source.name;
      code.body.replaceChildren();
      source.lines.forEach((parts, at) => code.body.append(lineOf(parts, source.firstLine + at)));
    }
    for (const row of code.body.querySelectorAll("[data-state]")) row.removeAttribute("data-state");
    const rowOf = (/** @type {number} */ number) => code.body.children[number - source.firstLine];
    for (const number of waiting) rowOf(number)?.setAttribute("data-state", "waiting");
    const row = rowOf(line);
    if (!(row instanceof HTMLElement)) return;
    row.dataset.state = phase;
    const [top, margin] = [row.offsetTop - code.body.scrollTop, row.offsetHeight];
    if (top < margin || top > code.body.clientHeight - 2 * margin) {
      code.body.scrollTop = row.offsetTop - code.body.clientHeight / 2;
    }
  }

  /**
   * @param {Line} parts
   * @param {number} line
   */
  function lineOf(parts, line) {
    const gutter = make("span", { class: "steps-number", title: "Aller à cette ligne" }, `${line}`);
    gutter.addEventListener("click", () => void go({ kind: "line", line }));
    const texts = parts.map(([text, tint]) =>
      make("span", { class: `tint-${tint ?? "no"}` }, text),
    );
    return make("div", {}, gutter, ...texts);
  }

  /** @param {Frame<Picture>} frame */
  function showCalls({ scopes }) {
    const focused = calls.body.querySelector(":focus")?.getAttribute("name");
    const boxes = scopes.map(({ title, isRunning, variables }) => {
      const box = make("div", {}, make("h3", {}, title), ...variables.map(variableOf));
      box.classList.toggle("is-running", isRunning);
      return box;
    });
    calls.body.replaceChildren(...boxes);
    if (!focused) return;
    const buttons = [...calls.body.querySelectorAll("button")];
    (buttons.find(({ name }) => name === focused) ?? calls.body).focus({ preventScroll: true });
  }

  /** @param {Variable} variable */
  function variableOf([name, text, isChanged]) {
    const title = `Aller au prochain changement de ${name}`;
    const button = make(
      "button",
      { type: "button", name, title },
      make("b", {}, name),
      ` = ${text}`,
    );
    button.classList.toggle("is-changed", isChanged);
    button.addEventListener("click", () => void go({ kind: "change", name }));
    return button;
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target === lineField) return;
    // In a pane that has been given the focus, the arrows scroll.
    const isInPane = target instanceof Element && target.matches("[role=group]:focus-visible");
    if (isInPane && (key === "ArrowUp" || key === "ArrowDown")) return;
    // A presenter's remote control sends the keys of the pages.
    const same = { PageDown: "ArrowRight", PageUp: "ArrowLeft", S: "s", E: "e" }[key] ?? key;
    /** @type {Move | undefined} */
    const move =
      key === "ArrowUp" ? { kind: "backOver" } : commands.find((it) => it[1] === same)?.[3];
    if (!move) return;
    event.preventDefault();
    void go(move);
  }

  const buttons = commands.map(([label, , title, move]) => {
    const look = move.kind === "forward" ? "button is-primary" : "button";
    const button = make("button", { type: "button", class: look, title }, label);
    button.addEventListener("click", () => void go(move));
    return button;
  });
  slider.addEventListener("input", () => void go({ kind: "to", step: slider.valueAsNumber }));
  lineForm.addEventListener("submit", (event) => {
    event.preventDefault();
    if (lineField.value) void go({ kind: "line", line: lineField.valueAsNumber });
    else lineField.focus();
  });
  const element = make(
    "div",
    { class: "steps" },
    make("div", { class: "steps-controls" }, ...buttons, lineForm),
    make("div", { class: "steps-time" }, slider, counter),
    outline.notice ? make("p", { class: "steps-notice" }, outline.notice) : "",
    caption,
    make(
      "div",
      { class: "steps-panes" },
      make("div", {}, code.element, outline.output ? output.element : ""),
      make("div", {}, calls.element, objects.element),
    ),
    make(
      "p",
      { class: "steps-advice" },
      "Un clic sur une variable mène à son prochain changement ; sur un numéro, à cette ligne.",
    ),
  );
  void go({ kind: "to", step: outline.start });
  return { element, slider, press };
}
