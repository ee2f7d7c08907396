/** Files that come in, by a drop, the picker or a link. None replaces one of the user's. */

import type { Editor } from "./editor/editor";
import type { NamedFile } from "./engine";
import { checkAmount, unzipped } from "./files/archive";
import { textOf } from "./files/content";
import { fromFragment, isLink } from "./files/link";
import { extensionOf, isDocument, isPython, repaired } from "./files/names";
import type { Workspace } from "./files/workspace";
import { openMarking } from "./marking/marking";
import type { Subject } from "./subject/subject";
import { openDialog } from "./ui/dialog";
import { button, html } from "./ui/dom";
import { tell, warn } from "./ui/notices";
import { readFile } from "./ui/transfer";
import { counted, messageOf } from "./ui/wording";

export class Intake {
  constructor(
    private readonly workspace: Workspace,
    private readonly editor: Editor,
    private readonly subject: Subject,
  ) {}

  /** An archive may be a class's copies, which must not be stored. */
  takeFiles(files: File[]): void {
    const archive = files.find(({ name }) => isArchive(name));
    if (!archive) return void this.read(files);
    const choice = (label: string, act: () => unknown) => ({
      label,
      run() {
        dialog.close();
        act();
      },
    });
    const dialog = openDialog(
      archive.name,
      html("p", {}, "Que contient cette archive ?"),
      html(
        "div",
        { class: "actions" },
        button(choice("Mes fichiers", () => this.read(files))),
        button(choice("Des copies à noter", () => openMarking(files))),
      ),
    );
  }

  /** Takes the files of the page's address, if it has some. */
  async takeLink(): Promise<void> {
    const { hash, pathname, search } = location;
    if (!isLink(hash)) return;
    try {
      const { files, subject } = await fromFragment(hash);
      const paths = this.add(files);
      const subjectPath = paths[files.findIndex(({ path }) => path === subject)];
      this.subject.open(subjectPath ?? this.subject.path);
      this.editor.edit(this.editor.path);
      // Or else each reload would bring them again.
      history.replaceState(null, "", pathname + search);
    } catch (error) {
      warn(messageOf(error));
    }
  }

  private async read(files: File[]): Promise<void> {
    try {
      checkAmount(
        files.length,
        files.reduce((sum, { size }) => sum + size, 0),
      );
      const read = await Promise.all(files.map(readFile));
      const opened = read.flatMap((file) => (isArchive(file.path) ? unzipped(file) : [file]));
      const subject = this.add(opened)[opened.findIndex(isSubject)];
      if (subject === undefined) {
        this.editor.edit(this.editor.path);
        this.subject.refresh();
      } else {
        this.subject.adopt(subject);
      }
    } catch (error) {
      const cause = error instanceof DOMException ? "un fichier est illisible" : messageOf(error);
      warn(`Rien n’a été ajouté : ${cause}.`);
    }
  }

  /** Gives the name that each file got. */
  private add(files: NamedFile[]): string[] {
    const wanted = files.map(({ path, content }) => ({ path: repaired(path), content }));
    const former = this.editor.path;
    const paths = wanted.map((file) => this.workspace.add(file));
    const moves = wanted.flatMap(({ path }, index) =>
      paths[index] === path
        ? []
        : [`Vous aviez déjà un autre ${path} : le nouveau s’appelle ${paths[index] ?? ""}.`],
    );
    const received =
      paths.length === 1
        ? `${paths.join()} est dans vos fichiers.`
        : `${counted(paths.length, "fichier reçu", "fichiers reçus")}.`;
    tell(moves.slice(0, 3).join(" ") || received);
    const shown = paths.find(isPython) ?? (files.some(isSubject) ? undefined : paths[0]);
    if (shown === undefined && !this.workspace.paths().some(isPython)) {
      // A subject is about to be answered.
      this.editor.open(this.workspace.add({ path: "programme.py", content: "" }));
    } else {
      this.editor.open(shown ?? former);
    }
    return paths;
  }
}

function isArchive(path: string): boolean {
  return extensionOf(path) === "zip";
}

/** A document, unless it is a text with no example: that is data. */
function isSubject({ path, content }: NamedFile): boolean {
  const isPacked = ["pdf", "odt", "docx", "ipynb"].includes(extensionOf(path));
  return isPacked || (isDocument(path) && />>>|&gt;&gt;&gt;|\bassert /.test(textOf(content) ?? ""));
}
