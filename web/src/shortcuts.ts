/** The keys that work anywhere on the page. */

export interface Shortcuts {
  interrupt(isAtPrompt: boolean): void;
  save(): void;
  toConsole(): void;
  toEditor(): void;
}

export function listenToShortcuts(shortcuts: Shortcuts): void {
  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    const isIn = (selector: string) =>
      target instanceof Element && target.closest(selector) !== null;
    if (altKey || isIn("dialog")) return;
    if (ctrlKey && key.toLowerCase() === "c") {
      // With a selection, it copies.
      if (!getSelection()?.toString()) shortcuts.interrupt(isIn(".prompt"));
    } else if ((ctrlKey || metaKey) && key.toLowerCase() === "s") {
      event.preventDefault();
      shortcuts.save();
    } else if (key === "F2") {
      if (isIn(".editor")) shortcuts.toConsole();
      else shortcuts.toEditor();
    }
  });
}
