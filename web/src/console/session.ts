import { BookOpen, Play, RotateCcw } from "lucide";
import type { Complete } from "../code/completion";
import type { Engine, EngineEvent, Outcome, Question } from "../engine";
import { Figures } from "../figure/figure";
import type { Mirror } from "../files/mirror";
import type { Stage } from "../stage/stage";
import { entryBlock, errorBlock, eventBlock, proseBlock, type Place } from "./blocks";
import type { History } from "./history";
import { Pane } from "./pane";

/** Below this width, a report is better wrapped than cut. */
const NARROWEST = 36;
const ROWS = 24;

export interface SessionListener {
  /** Something is about to be shown in the console. */
  started(): void;
  failed(place: Place, message: string): void;
  goTo(place: Place): void;
}

/** A line that was typed while a job ran may turn out to be the answer to its `input`. */
type Job = { typed: string } | { start: () => Promise<Outcome> };

type Recorded = Extract<EngineEvent, { type: "steps" }>["outline"];

/** Gives the engine one job at a time, and shows what it answers. */
export class Session {
  readonly pane: Pane;
  private readonly figures = new Figures((gesture) => this.engine.gesture(gesture));
  private jobs: Job[] = [];
  private isRunning = false;
  private question: Question | null = null;
  /** The text before the answer that is awaited at the prompt. */
  private asked: string | null = null;
  /** What was left at the prompt when a button started the job. */
  private draftBefore = "";
  /** What the running job has recorded. Its steps can be asked for once the job is over. */
  private recorded: Recorded | null = null;

  constructor(
    private readonly engine: Engine,
    private readonly mirror: Mirror,
    private readonly history: History,
    complete: Complete,
    private readonly stage: Stage,
    private readonly listener: SessionListener,
  ) {
    this.pane = new Pane(engine.editing, history, complete, {
      entry: (typed) => this.queue({ typed }),
      transcript: (text) => this.queue({ start: () => engine.play(text) }),
      answer: (line) => {
        if (this.question) this.answer(line);
        else if (line !== null && !this.pane.prompt.element.hidden) this.queue({ typed: line });
      },
      stop: () => this.stop(),
      restart: () => this.restart(),
    });
  }

  /** To be called once the engine is ready. */
  start(): void {
    if (!this.isRunning) this.pane.show("idle");
    this.pane.prompt.recolour();
  }

  /** A button starts its job at once: whatever was running or waiting for an answer is stopped. */
  run(code: string): void {
    this.stop();
    this.queue({ start: () => this.runEntry(code) });
  }

  runFile(path: string): void {
    this.announce(eventBlock(Play, path), () => this.engine.runFile(path));
  }

  replay(name: string, title: string): void {
    this.announce(eventBlock(BookOpen, title), () => this.engine.replay(name));
  }

  answer(text: string | null): void {
    if (!this.question) return;
    this.closeQuestion(text ?? "");
    this.pane.show("running");
    this.pane.toBottom();
    this.engine.answer(text);
  }

  /** Says whether there was anything to stop. */
  stop(): boolean {
    this.jobs = [];
    if (!this.isRunning) return false;
    this.closeQuestion(this.pane.prompt.text);
    this.engine.stop();
    return true;
  }

  /** Ctrl-C */
  interrupt(): void {
    if (this.stop()) return;
    this.history.rewind();
    this.pane.prompt.set("");
  }

  hear(event: EngineEvent): void {
    const { log } = this.pane;
    switch (event.type) {
      case "output":
        return log.write(event.stream, event.spans);
      case "error": {
        const { place, name, message, hint } = event.error;
        const lines = [message ? `${name}: ${message}` : name, ...(hint ? [`Aide : ${hint}`] : [])];
        if (place && name !== "KeyboardInterrupt") this.listener.failed(place, lines.join("\n"));
        return log.add(errorBlock(event.error, (to) => this.listener.goTo(to)));
      }
      case "entry":
        this.history.add(event.code);
        return log.add(entryBlock(this.engine.editing, event.code));
      case "prose":
        return log.add(proseBlock(event.text));
      case "picture":
        return log.draw(event.picture);
      case "figure":
        return this.figures.show(event.figure, (block) => log.addFigure(block));
      case "current":
        if (!event.picture?.shapes.some(({ kind }) => kind === "bar")) {
          return this.stage.showCurrent(event.picture, event.name);
        }
        // A simulation prints its histogram, in characters. It never changes, and needs the room.
        log.redraw(event.picture);
        return this.stage.showCurrent(null, null);
      case "window":
        return this.stage.showWindow(event.picture);
      case "steps":
        this.recorded = event.outline;
        return;
      case "question":
        return this.ask(event.question);
      case "progress":
        return this.pane.showProgress(event.done, event.total);
      case "file":
        return this.mirror.receive(event.path, event.content);
      case "removed":
        return this.mirror.forget(event.path);
      case "restarted":
        this.figures.forget();
        this.stage.showCurrent(null, null);
        return log.add(eventBlock(RotateCcw, event.message));
    }
  }

  private restart(): void {
    this.jobs = [];
    this.closeQuestion("");
    this.engine.restart();
    this.figures.forget();
    this.stage.showCurrent(null, null);
    this.pane.log.add(eventBlock(RotateCcw, "Les variables sont oubliées. Vos fichiers restent."));
  }

  private announce(heading: HTMLElement, start: () => Promise<Outcome>): void {
    this.stop();
    this.queue({
      start: () => {
        this.pane.log.add(heading);
        return start();
      },
    });
  }

  private queue(job: Job): void {
    this.jobs.push(job);
    if (!this.isRunning) void this.work();
  }

  private async work(): Promise<void> {
    this.isRunning = true;
    for (let job; (job = this.jobs.shift());) {
      this.recorded = null;
      this.listener.started();
      this.pane.show("running");
      this.pane.toBottom();
      this.draftBefore = "typed" in job ? "" : this.pane.prompt.text;
      this.mirror.update();
      this.engine.resize(Math.max(NARROWEST, this.pane.columns()), ROWS);
      // The engine only rejects if it cannot start, which has its own warning.
      await ("typed" in job ? this.runEntry(job.typed) : job.start()).catch(() => null);
      this.closeQuestion("");
      this.pane.pace(null);
      const hadFocus = [this.stage.endJob(), this.figures.rest()];
      if (hadFocus.includes(true)) this.pane.focus();
    }
    this.isRunning = false;
    this.pane.show("idle");
    await this.openSteps();
  }

  private async openSteps(): Promise<void> {
    const { recorded } = this;
    if (recorded) (await import("../steps/panel")).openSteps(this.engine, recorded);
  }

  private runEntry(code: string): Promise<Outcome> {
    this.history.add(code);
    this.pane.log.add(entryBlock(this.engine.editing, code));
    return this.engine.run(code);
  }

  private ask(question: Question): void {
    this.question = question;
    this.pane.show("waiting");
    if (question.kind !== "step" && this.stage.offerGame(question)) return this.pane.pace(null);
    if (question.kind !== "line") return this.pane.pace(question);
    this.asked = this.pane.log.takeOpenLine();
    const [early] = this.jobs;
    if (early && "typed" in early) {
      this.jobs.shift();
      return this.answer(early.typed);
    }
    this.pane.pace(null);
    this.pane.prompt.ask(this.asked, this.draftBefore);
    this.pane.prompt.focus();
  }

  private closeQuestion(answer: string): void {
    if (this.asked !== null) {
      this.pane.log.write("output", [{ text: this.asked }, { text: `${answer}\n`, bold: true }]);
    }
    [this.question, this.asked] = [null, null];
    this.pane.prompt.endQuestion();
  }
}
