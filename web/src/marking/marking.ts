/** `noter`, for a teacher. The copies go to an engine of their own, and never to the storage. */

import { GraduationCap, Square } from "lucide";
import { openEngine, type Engine } from "../engine";
import { openDialog } from "../ui/dialog";
import { button, fill, html } from "../ui/dom";
import { acceptDrops, readFile } from "../ui/transfer";
import { messageOf } from "../ui/wording";
import { results } from "./results";
import { Slot } from "./slot";
import { packed, sortOut } from "./sorting";

export function openMarking(dropped: File[] = []): void {
  const subject = new Slot("Sujet", "PDF, Markdown, notebook, fichier d’assert…", false, reset);
  const copies = new Slot("Copies", "Le zip de Moodle ou de l’ENT, ou des fichiers", true, reset);
  const model = new Slot(
    "Corrigé",
    "Facultatif : il sert de modèle à d’autres tests",
    false,
    reset,
  );
  const data = new Slot(
    "Fichiers du sujet",
    "Facultatif : données et modules fournis",
    true,
    reset,
  );
  const start = button({ label: "Noter", icon: GraduationCap, run: () => void mark() }, "primary");
  const stop = button({ label: "Arrêter", icon: Square, run: reset }, "danger");
  const progress = html("progress", { "aria-label": "Copies notées" });
  const flaw = html("p", { class: "flaw", role: "alert" });
  const outcome = html("div", { tabindex: -1 });
  let engine: Engine | null = null;

  function setEngine(next: Engine | null): void {
    engine?.close();
    engine = next;
    progress.removeAttribute("value");
    progress.hidden = stop.hidden = !engine;
    start.disabled = engine !== null || !subject.files.length || !copies.files.length;
  }

  /** Marks that are shown are always those of the files that are shown. */
  function reset(): void {
    setEngine(null);
    flaw.textContent = "";
    fill(outcome);
  }

  async function mark(): Promise<void> {
    reset();
    const own = openEngine((event) => {
      if (event.type === "progress")
        Object.assign(progress, { max: event.total, value: event.done });
    });
    setEngine(own);
    try {
      const read = ({ files }: Slot) => Promise.all(files.map(readFile));
      const [subjectFile] = await read(subject);
      for (const { path, content } of await read(data)) own.writeFile(path, content);
      const marks =
        subjectFile &&
        (await own.mark(subjectFile, packed(await read(copies)), (await read(model))[0]));
      if (engine !== own) return;
      if (marks) fill(outcome, results(marks));
      outcome.focus();
    } catch (error) {
      if (engine !== own) return;
      // A file that has changed on the disk since it was chosen can no longer be read.
      const isStale = error instanceof DOMException;
      flaw.textContent = isStale
        ? "Un fichier n’a pas pu être lu : choisissez-le de nouveau."
        : messageOf(error);
    }
    setEngine(null);
  }

  function share(files: File[]): void {
    const sorted = sortOut(files, !subject.files.length);
    for (const [name, slot] of [
      ["subject", subject],
      ["copies", copies],
      ["model", model],
      ["data", data],
    ] as const) {
      if (sorted[name].length) slot.set(sorted[name]);
    }
  }

  const dialog = openDialog(
    "Noter des copies",
    html(
      "p",
      {},
      "Tout se passe dans ce navigateur : aucune copie n’est envoyée, ni conservée une fois cette fenêtre fermée.",
    ),
    html("div", { class: "slots" }, ...[subject, copies, model, data].map((slot) => slot.element)),
    html("div", { class: "actions" }, progress, stop, start),
    flaw,
    outcome,
  );
  dialog.classList.add("is-wide");
  dialog.addEventListener("close", () => setEngine(null));
  acceptDrops(dialog, share);
  reset();
  share(dropped);
}
