import { ChevronDown, ChevronUp, X } from "lucide";
import type { Picture, Question, Walkthrough } from "../engine";
import { Canvas } from "../picture/canvas";
import { button, html } from "../ui/dom";
import { Game } from "./game";
import { workshops, type WorkshopListener } from "./workshops";

export interface StageListener extends WorkshopListener {
  answer(text: string | null): void;
  stop(): void;
}

/** Above the console: the workshops, then the current object, or a game while it lasts. */
export class Stage {
  private readonly canvas = new Canvas("pane");
  private readonly game: Game;
  private readonly workshops: HTMLElement;
  private readonly title = html("h2", { id: "stage-title" });
  private readonly status = html("span", { class: "stage-status" });
  private readonly buttons: Record<"fold" | "unfold" | "quit", HTMLElement>;
  readonly element: HTMLElement;

  private current: { picture: Picture; name: string | null } | null = null;
  private window: Picture | null = null;
  private offersWorkshops = true;
  private isFolded = false;
  private gameHadFocus = false;
  /** What the canvas shows a picture of. */
  private subject = "";

  constructor(
    walkthroughs: Promise<Walkthrough[]>,
    private readonly listener: StageListener,
  ) {
    this.game = new Game(this.canvas, (text) => listener.answer(text));
    this.workshops = workshops(walkthroughs, listener);
    this.buttons = {
      fold: button({ label: "Replier", icon: ChevronUp, run: () => this.fold(true) }, "icon"),
      unfold: button({ label: "Déplier", icon: ChevronDown, run: () => this.fold(false) }, "icon"),
      quit: button(
        { label: "Quitter", icon: X, run: () => this.quit() },
        "compact",
        "Quitter (Échap)",
      ),
    };
    const spacer = html("span", { class: "spacer" });
    this.element = html(
      "section",
      { class: "pane stage", "aria-labelledby": "stage-title", tabindex: -1 },
      html(
        "div",
        { class: "bar" },
        this.title,
        this.status,
        spacer,
        ...Object.values(this.buttons),
      ),
      this.workshops,
      this.canvas.element,
      this.game.element,
    );
    this.element.addEventListener("keydown", (event) => {
      if (!this.window?.controls) return;
      if (event.key === "Escape") this.quit();
      else this.game.press(event);
    });
    this.update();
  }

  offerWorkshops(): void {
    if (this.window?.controls) this.quit();
    [this.offersWorkshops, this.isFolded] = [true, false];
    this.update();
    this.workshops.querySelector("button")?.focus();
  }

  /** The console gets the room, until there is something to draw. */
  startJob(): void {
    this.offersWorkshops = false;
    this.update();
  }

  /** Says whether a game has left the focus with no place to be. */
  endJob(): boolean {
    this.showWindow(null);
    const { gameHadFocus } = this;
    this.gameHadFocus = false;
    return gameHadFocus;
  }

  showCurrent(picture: Picture | null, name: string | null): void {
    this.current = picture && { picture, name };
    this.update();
  }

  showWindow(picture: Picture | null): void {
    this.gameHadFocus ||= !picture && this.element.contains(document.activeElement);
    this.window = picture;
    this.update();
  }

  /** Says whether a game takes the question. */
  offerGame(question: Question): boolean {
    if (this.window?.controls) this.game.offer(question);
    return Boolean(this.window?.controls);
  }

  private quit(): void {
    if (this.game.isAsking) this.game.answer(null);
    else this.listener.stop();
  }

  private fold(isFolded: boolean): void {
    this.isFolded = isFolded;
    this.offersWorkshops = !isFolded && !this.current;
    this.update();
    this.buttons[isFolded ? "unfold" : "fold"].focus();
    // Folding the workshops away is no wish to hide the pictures to come.
    this.isFolded &&= this.current !== null;
  }

  private update(): void {
    const controls = this.window?.controls ?? null;
    const picture = this.window ?? (this.offersWorkshops ? null : this.current?.picture);
    const isOpen =
      this.window !== null || (!this.isFolded && Boolean(picture ?? this.offersWorkshops));
    const name = this.window ? null : this.current?.name;
    this.element.dataset.shows = controls
      ? "game"
      : !isOpen
        ? "nothing"
        : picture
          ? "picture"
          : "workshops";
    this.title.textContent =
      controls?.title ?? (this.window ? "Fenêtre" : picture ? "Dessin" : "Ateliers");
    this.status.textContent = controls?.status ?? (picture ? (name ?? "") : "");
    this.workshops.hidden = !isOpen || Boolean(picture);
    this.canvas.element.hidden = !isOpen || !picture;
    this.game.element.hidden = !controls;
    this.buttons.quit.hidden = !controls;
    this.buttons.fold.hidden = !isOpen || this.window !== null;
    this.buttons.unfold.hidden = isOpen;

    const subject = JSON.stringify([controls?.title, name, picture?.figure?.kind]);
    if (subject !== this.subject) this.canvas.clear();
    this.subject = subject;
    if (picture && controls) return this.game.show(picture, controls);
    this.game.close();
    if (picture) this.canvas.show(picture);
  }
}
