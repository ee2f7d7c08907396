import { X } from "lucide";
import { button, html, type Child } from "./dom";

let opened = 0;

/** A modal dialog, which leaves the page when it closes. */
export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const id = `dialog-${++opened}`;
  const close = button({ label: "Fermer", icon: X, run: () => dialog.close() }, "icon");
  const dialog = html(
    "dialog",
    { "aria-labelledby": id },
    html("div", { class: "dialog-head" }, html("h2", { id }, title), close),
    html("div", { class: "dialog-body", tabindex: 0 }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Keeps a touch keyboard from correcting names and code. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

interface NameQuestion {
  title: string;
  confirm: string;
  suggestion: string;
  /** Takes the name, or says what is wrong with it. */
  accept: (name: string) => string | null;
  /** Called once the dialog has given the focus back. */
  then: () => void;
}

export function askFileName({ title, confirm, suggestion, accept, then }: NameQuestion): void {
  const field = html("input", { value: suggestion, "aria-describedby": "flaw", ...VERBATIM });
  const flaw = html("p", { id: "flaw", class: "flaw", role: "alert" });
  const form = html(
    "form",
    {},
    html("label", {}, "Nom du fichier", field),
    flaw,
    html("div", { class: "actions" }, html("button", { class: "button is-primary" }, confirm)),
  );
  const dialog = openDialog(title, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const refusal = accept(field.value.trim());
    flaw.textContent = refusal;
    if (refusal !== null) return;
    dialog.close();
    then();
  });
  field.focus();
  field.setSelectionRange(0, suggestion.replace(/\.[^.]*$/, "").length);
}
