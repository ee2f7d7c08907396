import { BookOpenText, RefreshCw, X } from "lucide";
import {
  openEngine,
  type Editing,
  type Engine,
  type NamedFile,
  type Verification,
} from "../engine";
import { Mirror } from "../files/mirror";
import type { Workspace, WorkspaceEvent } from "../files/workspace";
import { remember } from "../preferences";
import { button, fill, html } from "../ui/dom";
import { counted, messageOf } from "../ui/wording";
import { rowsOf, scoreOf } from "./findings";

/** How long the typing must pause before a check. */
const PAUSE_MILLISECONDS = 600;

export interface SubjectListener {
  /** The file whose code the examples are tried on. */
  program(): string | null;
  read(file: NamedFile): void;
  toggled(isOpen: boolean): void;
  /** The subject is wanted on the screen. */
  wanted(): void;
}

/** A subject's examples, checked again whenever the pupil's code changes. */
export class Subject {
  private readonly title = html("h2", { id: "subject-title" });
  private readonly score = html("span", { class: "score", role: "status" });
  private readonly bar = html("progress", { "aria-label": "Exemples justes", value: 0 });
  private readonly remark = html("p", { class: "remark" });
  private readonly usesProgram = html("input", { type: "checkbox", checked: true });
  private readonly programName = new Text();
  private readonly list = html("div", { class: "findings" });
  readonly element: HTMLElement;
  path: string | null = null;
  /** Its own, so that a check never waits behind the console. */
  private checker: { engine: Engine; mirror: Mirror } | null = null;
  private timer = 0;
  private latest = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly editing: Editing,
    private readonly listener: SubjectListener,
  ) {
    const read = () => {
      const file = workspace.file(this.path ?? "");
      if (file) listener.read(file);
    };
    this.element = html(
      "section",
      { class: "pane subject", "aria-labelledby": "subject-title", hidden: true },
      html(
        "div",
        { class: "bar" },
        this.title,
        this.score,
        html("span", { class: "spacer" }),
        button({ label: "Vérifier", icon: RefreshCw, run: () => void this.check() }, "icon"),
        button({ label: "Lire le sujet", icon: BookOpenText, run: read }, "icon"),
        button({ label: "Fermer le sujet", icon: X, run: () => this.open(null) }, "icon"),
      ),
      this.bar,
      html("div", { class: "scroller", tabindex: 0 }, this.remark, this.list),
    );
    this.usesProgram.addEventListener("change", () => void this.check());
    workspace.listen((event) => this.follow(event));
  }

  /** Runs nothing: a subject may come from a link. */
  open(path: string | null): void {
    this.path = path;
    this.cancel();
    remember({ subject: path ?? "" });
    this.element.hidden = path === null;
    this.title.textContent = path;
    this.show();
    const check = button({ label: "Vérifier les exemples", run: () => void this.check() });
    fill(
      this.remark,
      "Les exemples de ce sujet seront essayés sur votre code dès que vous écrirez. ",
      check,
    );
    this.listener.toggled(path !== null);
  }

  /** Opens a subject that the user has chosen, and checks it. */
  adopt(path: string): void {
    this.open(path);
    this.listener.wanted();
    void this.check();
  }

  /** Checks again, unless the pupil has yet to ask for it. */
  refresh(): void {
    if (this.list.childElementCount) void this.check();
  }

  async check(): Promise<void> {
    const subject = this.workspace.file(this.path ?? "");
    if (!subject) return;
    const turn = this.cancel();
    const found = this.workspace.file(this.listener.program() ?? "");
    const program = found?.content.length && found.path !== subject.path ? found : null;
    const definitions = program && this.usesProgram.checked ? [program] : [];
    const { engine, mirror } = (this.checker ??= this.openChecker());
    this.element.ariaBusy = "true";
    mirror.update();
    try {
      const { findings, questions } = await engine.verify(subject, definitions);
      if (turn !== this.latest) return;
      this.show({ findings, questions });
      if (!findings.length) fill(this.remark, "Ce document ne contient aucun exemple >>>.");
      else if (program) this.offerProgram(program.path);
      else fill(this.remark, "Écrivez votre code dans l’éditeur : les exemples passeront au vert.");
    } catch (error) {
      if (turn !== this.latest) return;
      // The former verdicts are no longer those of this code.
      this.show();
      this.remark.textContent = messageOf(error);
    }
    this.element.ariaBusy = "false";
  }

  /** Unticked, the document is checked on its own, as its author would. */
  private offerProgram(path: string): void {
    this.programName.data = `Avec le code de ${path}`;
    if (this.remark.contains(this.usesProgram)) return;
    fill(this.remark, html("label", { class: "tick" }, this.usesProgram, this.programName));
  }

  private openChecker(): { engine: Engine; mirror: Mirror } {
    const engine = openEngine(() => undefined);
    return { engine, mirror: new Mirror(this.workspace, engine) };
  }

  /** Gives the number of the next check. */
  private cancel(): number {
    clearTimeout(this.timer);
    if (this.element.ariaBusy === "true") this.checker?.engine.stop();
    this.element.ariaBusy = "false";
    return ++this.latest;
  }

  private follow(event: WorkspaceEvent): void {
    if (this.path === null || event.type === "discarded") return;
    if (event.path === this.path && event.type !== "written") {
      this.open(event.type === "renamed" ? event.to : null);
    } else if (event.type === "written" ? event.author === "typing" : this.list.childElementCount) {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.check(), PAUSE_MILLISECONDS);
    }
  }

  private show(verification: Verification = { findings: [], questions: [] }): void {
    const { passed, total } = scoreOf(verification);
    this.score.textContent = total ? `${passed} / ${counted(total, "exemple")}` : "";
    this.element.classList.toggle("is-done", total > 0 && passed === total);
    Object.assign(this.bar, { max: total || 1, value: passed });
    fill(this.list, ...rowsOf(this.editing, verification));
  }
}
