/** The four handouts, as a newcomer first sees them. */

import { Gamepad2 } from "lucide";
import type { Walkthrough } from "../engine";
import { playingCard } from "../picture/deal";
import { letterTile } from "../picture/letters";
import { cardBack, cardFace } from "../picture/table";
import { button, fill, html, svg } from "../ui/dom";

interface Workshop {
  /** Of its walk-through, and of its game if it has one. */
  name: string;
  title: string;
  summary: string;
  hasGame: boolean;
  art: () => SVGElement[];
}

const placed = (transform: string, art: SVGElement) => svg("g", { transform }, art);

const WORKSHOPS: Workshop[] = [
  {
    name: "pile-file",
    title: "Piles et files",
    summary: "Une file faite de deux piles",
    hasGame: false,
    art: () => [stack(-25, "ink-blue", ["4", "5"]), stack(25, "ink-green", ["3", "2", "1"])],
  },
  {
    name: "bonneteau",
    title: "Bonneteau",
    summary: "Trois classes, et une dame à suivre",
    hasGame: true,
    art: () => [
      placed("translate(-28 4) rotate(-14) scale(.4)", cardBack()),
      placed("translate(28 4) rotate(14) scale(.4)", cardBack()),
      placed("scale(.45)", cardFace("", true)),
    ],
  },
  {
    name: "reussite",
    title: "Réussite",
    summary: "Des listes de cartes à réduire",
    hasGame: true,
    art: () =>
      [
        { rank: "7", suit: "♠", isRed: false },
        { rank: "D", suit: "♦", isRed: true },
        { rank: "As", suit: "♠", isRed: false },
      ].map((card, index) => {
        const place = `translate(${33 * index - 33} ${index === 1 ? -6 : 4})`;
        return placed(`${place} rotate(${9 * index - 9}) scale(.85)`, playingCard(card, "whole"));
      }),
  },
  {
    name: "mots",
    title: "Le Mot le Plus Long",
    summary: "Neuf lettres, un dictionnaire",
    hasGame: true,
    art: () =>
      ["M", "O", "T"].map((letter, index) => {
        const place = `translate(${36 * index - 36} ${index === 1 ? -5 : 3}) rotate(${7 * index - 7})`;
        return placed(`${place} scale(.66)`, letterTile({ letter, isVowel: letter === "O" }));
      }),
  },
];

export interface WorkshopListener {
  replay(name: string, title: string): void;
  run(code: string): void;
}

/** The walk-throughs that have no card get a link. */
export function workshops(
  walkthroughs: Promise<Walkthrough[]>,
  listener: WorkshopListener,
): HTMLElement {
  const card = ({ name, title, summary, hasGame, art }: Workshop) => {
    const visit = button(
      { label: "Découvrir", run: () => listener.replay(name, title) },
      "primary",
    );
    const play = button(
      { label: "Jouer", icon: Gamepad2, run: () => listener.run(`jouer ${name}`) },
      "compact",
    );
    visit.setAttribute("aria-label", `Découvrir : ${title}`);
    play.setAttribute("aria-label", `Jouer : ${title}`);
    return html(
      "li",
      {},
      svg("svg", { class: "art", viewBox: "-58 -42 116 84", "aria-hidden": "true" }, ...art()),
      html("h3", {}, title),
      html("p", {}, summary),
      html("div", { class: "actions" }, visit, hasGame && play),
    );
  };
  const others = html("p", { class: "others" });
  void walkthroughs.then((all) => {
    const rest = all.filter(({ name }) => WORKSHOPS.every((workshop) => workshop.name !== name));
    const links = rest.map(({ name, title }) => {
      const label = title.replace(/ :.*/, "");
      return button({ label, run: () => listener.replay(name, label) }, "quiet");
    });
    fill(others, ...links);
  });
  return html("div", { class: "workshops" }, html("ul", {}, ...WORKSHOPS.map(card)), others);
}

function stack(x: number, ink: string, labels: string[]): SVGElement {
  const chips = labels.flatMap((label, row) => [
    svg("rect", { class: "box", x: -15, y: 12 - 20 * row, width: 30, height: 17, rx: 5 }),
    svg("text", { class: "rank", y: 25 - 20 * row, "font-size": 13 }, label),
  ]);
  const walls = svg("path", { class: "ink-plain stroke", d: "M-19-33V33H19V-33" });
  return svg("g", { class: ink, transform: `translate(${x} 0)` }, walls, ...chips);
}
