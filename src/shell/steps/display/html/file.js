// Follows viewer.js in the HTML file, and finds the steps among those that the file holds.

const { outline, fatal, frames, parts } = JSON.parse(
  document.getElementById("recording").textContent,
);

const scopesOf = (frame) => frame.scopes.map((part) => JSON.parse(parts[part]));
const atOrAfter = (step) => frames.find((frame) => frame.step >= step) ?? frames.at(-1);
const atOrBefore = (step) => frames.findLast((frame) => frame.step <= step);

function find(now, move) {
  const next = (test) => frames.find((it) => it.step > now.step && test(it)) ?? frames.find(test);
  switch (move.kind) {
    case "forward":
      return frames.find((frame) => frame.step > now.step);
    case "back":
      return atOrBefore(now.step - 1);
    case "backOver":
      return now.backOver === null ? null : atOrBefore(now.backOver);
    case "over":
    case "out":
      return now[move.kind] === null ? null : atOrAfter(now[move.kind]);
    case "to":
      return atOrAfter(move.step);
    case "error":
      return fatal === null ? next((frame) => frame.phase === "error") : atOrAfter(fatal);
    case "line":
      return next((it) => it.phase === "line" && it.source === now.source && it.line === move.line);
    case "change":
      return next((frame) =>
        scopesOf(frame).some(({ variables }) =>
          variables.some(([name, , isChanged]) => isChanged && name === move.name),
        ),
      );
  }
}

function draw(part) {
  const [description, lines] = JSON.parse(parts[part]);
  const text = lines.map((line) => parts[line]).join("\n");
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", description ?? "Les objets");
  svg.setAttribute("preserveAspectRatio", "xMinYMin");
  svg.style.width = `${svg.getAttribute("width") / 13}rem`;
  // Its white background.
  svg.firstElementChild.remove();
  return svg;
}

const viewer = stepViewer(outline, {
  draw,
  async go(from, move) {
    const frame = find(atOrAfter(from), move);
    return frame ? { ...frame, scopes: scopesOf(frame) } : null;
  },
});
document.querySelector("main").append(viewer.element);
document.addEventListener("keydown", viewer.press);
document.title = `${outline.sources[0].name}, pas à pas`;
document.querySelector("h1").textContent = document.title;

const { classList } = document.documentElement;
classList.toggle("is-dark", matchMedia("(prefers-color-scheme: dark)").matches);
document.getElementById("theme").addEventListener("click", () => classList.toggle("is-dark"));
