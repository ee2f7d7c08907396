/** Puts the page together. */

import { CircleHelp, GraduationCap, Link, Shapes } from "lucide";
import { textBeforeCursor, type Complete } from "./code/completion";
import { History } from "./console/history";
import { Session } from "./console/session";
import { startDisplay } from "./display";
import { Editor } from "./editor/editor";
import { openPdf } from "./editor/preview";
import { openEngine, type Engine } from "./engine";
import type { Database, Unavailable } from "./files/database";
import { isLink } from "./files/link";
import { Mirror } from "./files/mirror";
import { extensionOf } from "./files/names";
import { openSharing } from "./files/share";
import { openStorage } from "./files/storage";
import { Workspace } from "./files/workspace";
import { Frame } from "./frame";
import { openHelp } from "./help";
import { Intake } from "./intake";
import { openMarking } from "./marking/marking";
import { keepOffline } from "./offline";
import { preferences } from "./preferences";
import { listenToShortcuts } from "./shortcuts";
import { Stage } from "./stage/stage";
import { Subject } from "./subject/subject";
import { warn } from "./ui/notices";
import { acceptDrops, pickFiles } from "./ui/transfer";
import { messageOf } from "./ui/wording";

export async function start(database: Promise<Database | Unavailable>): Promise<void> {
  startDisplay();
  const engine: Engine = openEngine((event) => session.hear(event));
  const workspace = new Workspace();
  const mirror = new Mirror(workspace, engine);
  const storage = await openStorage(await database, workspace);
  const history = await History.load(engine.editing, storage);
  const complete: Complete = (state) => {
    mirror.update();
    return engine.complete(textBeforeCursor(state));
  };

  const frame = new Frame();
  const stage = new Stage(
    engine.walkthroughs().catch(() => []),
    {
      replay: (name, title) => session.replay(name, title),
      run: (code) => session.run(code),
      answer: (text) => session.answer(text),
      stop: () => session.stop(),
    },
  );
  const session: Session = new Session(engine, mirror, history, complete, stage, {
    started() {
      frame.show("console");
      stage.startJob();
    },
    failed: (place, message) => editor.markError(place, message),
    goTo: (place) => editor.goTo(place),
  });
  const editor: Editor = new Editor(workspace, storage, engine.editing, complete, {
    run: (path) => session.runFile(path),
    step: (path) => session.run(`derouler ${JSON.stringify(path)}`),
    replay: (path) => session.replay(path, path),
    check: (path) => subject.adopt(path),
    pickFiles: () => pickFiles(true, (files) => intake.takeFiles(files)),
    chose: () => subject.refresh(),
    reveal: () => frame.show("editor"),
  });
  const subject: Subject = new Subject(workspace, engine.editing, {
    program: () => editor.program,
    read: (file) => (extensionOf(file.path) === "pdf" ? openPdf(file) : editor.edit(file.path)),
    toggled: (isOpen) => frame.offerSubject(isOpen),
    wanted: () => frame.show("subject"),
  });
  const intake = new Intake(workspace, editor, subject);
  const { pane } = session;

  function toConsole(): void {
    frame.show("console");
    pane.focus();
  }
  function offerWorkshops(): void {
    frame.show("console");
    stage.offerWorkshops();
  }
  function offerCommand(command: string): void {
    pane.prompt.set(command);
    toConsole();
  }
  const share = () => openSharing(workspace, [editor.path, subject.path ?? ""], subject.path);
  frame.mount(
    {
      console: pane.element,
      stage: stage.element,
      editor: editor.element,
      subject: subject.element,
    },
    [
      { label: "Ateliers", icon: Shapes, run: offerWorkshops },
      { label: "Partager", icon: Link, run: share },
      { label: "Noter des copies", icon: GraduationCap, run: () => openMarking() },
      { label: "Aide", icon: CircleHelp, run: () => openHelp(offerCommand) },
    ],
  );
  listenToShortcuts({
    interrupt: (isAtPrompt) => (isAtPrompt ? session.interrupt() : session.stop()),
    save: () => editor.download(),
    toConsole,
    toEditor: () => editor.edit(editor.path),
  });
  acceptDrops(document.body, (files) => intake.takeFiles(files));
  addEventListener("hashchange", () => void intake.takeLink());
  pane.focus();

  if (workspace.has(preferences.subject)) subject.open(preferences.subject);
  if (isLink(location.hash)) await intake.takeLink();
  try {
    await engine.ready;
    session.start();
    editor.recolour();
    keepOffline();
  } catch (error) {
    pane.show("broken");
    warn(messageOf(error));
  }
}
