/** The theme, the size of the text, and the room that a projector or a touch keyboard leaves. */

import { AArrowDown, AArrowUp, Monitor, Moon, PanelLeft, Sun } from "lucide";
import { preferences, remember } from "./preferences";
import type { Action } from "./ui/dom";

const [SMALLEST, LARGEST, STEP] = [75, 200, 25];

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export function startDisplay(): void {
  apply();
  darkSystem.addEventListener("change", apply);
  // Safari lays a touch keyboard over the page instead of making the page shorter.
  visualViewport?.addEventListener("resize", () => {
    if (visualViewport?.scale !== 1) return;
    const [root, { width, height }] = [document.documentElement, visualViewport];
    root.style.setProperty("--height", `${height}px`);
    // No upright phone is this short without its keyboard.
    root.classList.toggle("has-keyboard", width < 480 && height < 480);
    scrollTo(0, 0);
  });
}

export function displayActions(): Action[][] {
  const set = (changes: Parameters<typeof remember>[0]) => () => change(changes);
  const { theme, zoom, hidesEditor } = preferences;
  const themes = [
    { name: "light", label: "Thème clair", icon: Sun },
    { name: "dark", label: "Thème sombre", icon: Moon },
    { name: "", label: "Thème du système", icon: Monitor },
  ];
  const sizes = [
    { to: zoom + STEP, label: "Texte plus grand", icon: AArrowUp },
    { to: zoom - STEP, label: "Texte plus petit", icon: AArrowDown },
  ];
  const editor = hidesEditor ? "Afficher l’éditeur" : "Masquer l’éditeur";
  return [
    themes
      .filter(({ name }) => name !== theme)
      .map((it) => ({ ...it, run: set({ theme: it.name }) })),
    sizes
      .filter(({ to }) => to >= SMALLEST && to <= LARGEST)
      .map((it) => ({ ...it, run: set({ zoom: it.to }) })),
    isNarrow() ? [] : [{ label: editor, icon: PanelLeft, run: set({ hidesEditor: !hidesEditor }) }],
  ];
}

export function showEditor(): void {
  if (preferences.hidesEditor) change({ hidesEditor: false });
}

/** As in layout.css. */
function isNarrow(): boolean {
  return matchMedia("(width < 900px)").matches;
}

function change(changes: Parameters<typeof remember>[0]): void {
  remember(changes);
  apply();
}

function apply(): void {
  const root = document.documentElement;
  const isDark = preferences.theme ? preferences.theme === "dark" : darkSystem.matches;
  root.dataset.theme = isDark ? "dark" : "light";
  root.style.fontSize = `${Math.min(LARGEST, Math.max(SMALLEST, preferences.zoom))}%`;
  root.classList.toggle("hides-editor", preferences.hidesEditor);
}
