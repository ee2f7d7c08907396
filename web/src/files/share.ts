import { Copy } from "lucide";
import { button, html } from "../ui/dom";
import { openDialog } from "../ui/dialog";
import { counted } from "../ui/wording";
import { toFragment } from "./link";
import type { Workspace } from "./workspace";

/** Some mail programs and school portals cut a longer link. */
const SAFE_LENGTH = 8000;

/** Only `chosen` are ticked at first: a teacher's correction may lie beside the exercise. */
export function openSharing(workspace: Workspace, chosen: string[], subject: string | null): void {
  const boxes = workspace
    .paths()
    .map((path) =>
      html("input", { type: "checkbox", value: path, checked: chosen.includes(path) }),
    );
  const field = html("input", { readonly: true });
  const remark = html("p", { class: "remark", role: "status" });
  const copy = button(
    { label: "Copier le lien", icon: Copy, run: () => void copyLink() },
    "primary",
  );
  let latest = 0;

  async function update(): Promise<void> {
    const turn = ++latest;
    const files = boxes.flatMap((box) => (box.checked ? (workspace.file(box.value) ?? []) : []));
    field.value = "";
    const fragment = files.length ? await toFragment({ files, subject }) : null;
    if (turn !== latest) return;
    field.value = fragment ? new URL(fragment, location.href).href : "";
    copy.disabled = !fragment;
    remark.textContent = files.length ? remarkOn(field.value) : "Cochez au moins un fichier.";
  }

  async function copyLink(): Promise<void> {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      remark.textContent = "Le lien est copié.";
    } catch {
      remark.textContent = "Le lien est sélectionné : copiez-le avec Ctrl-C.";
    }
  }

  const labels = boxes.map((box) => html("label", { class: "tick" }, box, box.value));
  const list = html("fieldset", {}, html("legend", {}, "Fichiers à joindre"), ...labels);
  list.addEventListener("change", () => void update());
  openDialog(
    "Partager par un lien",
    html(
      "p",
      {},
      "Le lien contient les fichiers eux-mêmes : rien n’est envoyé à un serveur. Chez qui l’ouvre, ils s’ajoutent aux siens, sans rien exécuter ni remplacer.",
    ),
    list,
    html("label", {}, "Lien", field),
    remark,
    html("div", { class: "actions" }, copy),
  );
  void update();
}

function remarkOn(link: string): string {
  if (!link) return "Ces fichiers sont trop gros pour un lien : téléchargez-les plutôt.";
  if (location.protocol === "file:") {
    return "Ce lien ne s’ouvrira que là où cette page se trouve au même endroit, sur un dossier partagé par exemple.";
  }
  const length = counted(link.length, "caractère");
  return link.length > SAFE_LENGTH
    ? `${length} : une messagerie risque de le couper.`
    : `${length}.`;
}
