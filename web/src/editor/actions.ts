/** What can be done to files from the editor's bar. */

import { Undo2 } from "lucide";
import type { NamedFile } from "../engine";
import type { Keeper } from "../files/keeper";
import { extensionOf, flawOfPath, freePath } from "../files/names";
import type { Workspace } from "../files/workspace";
import { askFileName, openDialog } from "../ui/dialog";
import { button, html } from "../ui/dom";
import { tell } from "../ui/notices";

export class FileActions {
  constructor(
    private readonly workspace: Workspace,
    private readonly keeper: Keeper,
    private readonly open: (path: string) => void,
  ) {}

  create(): void {
    const suggestion = freePath("programme.py", (path) => this.workspace.has(path));
    this.askName("Nouveau fichier", "Créer", suggestion, null, (path) => {
      this.workspace.write(path, "", "action");
    });
  }

  rename(former: string): void {
    this.askName("Renommer", "Renommer", former, former, (path) => {
      this.workspace.rename(former, path);
    });
  }

  remove(path: string): void {
    const file = this.workspace.file(path);
    this.workspace.remove(path, "action");
    if (!file?.content.length) return;
    tell(`${path} est dans la corbeille.`, {
      label: "Annuler",
      icon: Undo2,
      run: () => this.restore(file),
    });
  }

  async showTrash(): Promise<void> {
    const files = await this.keeper.trash();
    const closing = (act: () => unknown) => () => {
      dialog.close();
      act();
    };
    const rows = files.map((file) => {
      const time = new Date(file.time).toLocaleString("fr", {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const restore = button({ label: "Restaurer", run: closing(() => this.restore(file)) });
      return html(
        "li",
        {},
        html("strong", {}, file.path),
        html("span", { class: "remark" }, time),
        restore,
      );
    });
    const empty = { label: "Vider la corbeille", run: closing(() => this.keeper.emptyTrash()) };
    const dialog = openDialog(
      "Corbeille",
      html(
        "p",
        {},
        "Les derniers fichiers que vous avez supprimés, ou qu’un programme a remplacés.",
      ),
      html("ul", { class: "rows" }, ...rows),
      rows.length
        ? html("div", { class: "actions" }, button(empty, "danger"))
        : html("p", { class: "remark" }, "La corbeille est vide."),
    );
  }

  private restore(file: NamedFile): void {
    this.open(this.workspace.add(file));
  }

  private askName(
    title: string,
    confirm: string,
    suggestion: string,
    own: string | null,
    act: (path: string) => void,
  ): void {
    let path = suggestion;
    const accept = (name: string) => {
      const ending = extensionOf(suggestion);
      path =
        !name || !ending || name.includes(".") ? name.normalize() : `${name.normalize()}.${ending}`;
      const isTaken = path !== own && this.workspace.has(path);
      const flaw = isTaken ? `Un fichier s’appelle déjà ${path}.` : flawOfPath(path);
      if (flaw === null) act(path);
      return flaw;
    };
    askFileName({ title, confirm, suggestion, accept, then: () => this.open(path) });
  }
}
