/** Opens the storage, and tells the user whenever their work is not safe in it. */

import { Download } from "lucide";
import { html } from "../ui/dom";
import { warn } from "../ui/notices";
import { counted } from "../ui/wording";
import { downloadAll } from "./archive";
import { Database, failureOf, type Failure, type Unavailable } from "./database";
import { Keeper } from "./keeper";
import type { Workspace } from "./workspace";

const CAUSES: Record<Unavailable | Failure, string> = {
  forbidden: "Ce navigateur interdit le stockage à cette page.",
  newer: "Vos fichiers viennent d’une version plus récente de pupitre : ils sont laissés intacts.",
  damaged: "Le stockage de cette page est abîmé : il est laissé tel quel.",
  full: "Le stockage de ce navigateur est plein. Supprimez des fichiers et videz la corbeille.",
  failed: "Le stockage de ce navigateur ne répond plus.",
};

export interface Storage {
  database: Database | null;
  keeper: Keeper;
  /** Says whether the files are saved. */
  indicator: HTMLElement;
  /** For a write that failed outside the keeper. */
  onFailure: (error: unknown) => void;
}

export async function openStorage(
  opened: Database | Unavailable,
  workspace: Workspace,
): Promise<Storage> {
  const indicator = html("span", { class: "saved" });
  let withdraw: (() => void) | null = null;

  function show(state: keyof typeof CAUSES | "saving" | "saved"): void {
    const isSafe = state === "saving" || state === "saved";
    indicator.dataset.state = isSafe ? state : "unsaved";
    indicator.textContent = isSafe ? "Enregistré dans ce navigateur" : "Non enregistré";
    if (state === "saved") {
      withdraw?.();
      withdraw = null;
    } else if (!isSafe) {
      withdraw ??= warn(
        `${CAUSES[state]} Votre travail n’est pas enregistré : téléchargez-le avant de partir.`,
        { label: "Tout télécharger", icon: Download, run: () => downloadAll(workspace) },
      );
    }
  }

  const database = opened instanceof Database ? opened : null;
  show(opened instanceof Database ? "saved" : opened);
  void database?.outdated.then(() => show("newer"));
  const keeper = new Keeper(database, workspace, {
    state: show,
    conflict: ({ path, copy }) =>
      warn(`${path} a été modifié dans deux onglets à la fois. L’autre version est dans ${copy}.`),
    damaged: (count) =>
      warn(
        `Le stockage contient ${counted(count, "fichier illisible", "fichiers illisibles")}. Rien n’a été effacé.`,
      ),
  });
  await keeper.load();
  return { database, keeper, indicator, onFailure: (error) => show(failureOf(error)) };
}
