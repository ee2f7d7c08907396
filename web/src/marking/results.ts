/** A class's marks: the table, the downloads and the pupils' sheets. */

import { Download } from "lucide";
import type { MarkedCopy, Marks } from "../engine";
import { zipped } from "../files/archive";
import { button, html } from "../ui/dom";
import { report } from "../ui/text";
import { download } from "../ui/transfer";
import { SheetReader } from "./sheets";

export function results(marks: Marks): HTMLElement {
  const sheets = marks.files.filter(({ path }) => path.startsWith("retours/"));
  const files = [
    ...marks.files.filter((it) => !sheets.includes(it)),
    zipped("retours.zip", sheets),
  ];
  const downloads = files.map((file) =>
    button({ label: file.path, icon: Download, run: () => download(file) }),
  );
  const reader = new SheetReader(sheets);
  const title = marks.mean === null ? "Aucune note" : `Moyenne : ${decimal(marks.mean)} sur 20`;
  return html(
    "div",
    { class: "marks" },
    html("div", { class: "marks-head" }, html("h3", {}, title), ...downloads),
    table(marks, (sheet) => reader.open(sheet)),
    ...marks.notes.map((note) => html("p", { class: "note" }, note)),
    reader.element,
    html(
      "details",
      { open: marks.mean === null },
      html("summary", {}, "Rapport complet"),
      report(marks.report),
    ),
  );
}

function table({ questions, copies }: Marks, openSheet: (name: string) => void): HTMLElement {
  const heading = (title: string, points?: number) =>
    html(
      "th",
      { scope: "col", class: points === undefined ? null : "is-number" },
      title,
      points !== undefined && html("small", {}, `sur ${decimal(points)}`),
    );
  const number = (value: number | null) =>
    html("td", { class: "is-number" }, value === null ? "–" : decimal(value));
  const row = ({ name, mark, points, remark, sheet }: MarkedCopy) => {
    const link = html("button", { type: "button", title: "Voir sa fiche" }, name);
    link.addEventListener("click", () => openSheet(sheet));
    const cells = [mark, ...points].map(number);
    return html("tr", {}, html("th", { scope: "row" }, link), ...cells, html("td", {}, remark));
  };
  const headings = [
    heading("Copie"),
    heading("Note", 20),
    ...questions.map(({ title, points }) => heading(title, points)),
    heading("Remarque"),
  ];
  return html(
    "div",
    { class: "table", role: "region", "aria-label": "Tableau des notes", tabindex: 0 },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...headings)),
      html("tbody", {}, ...copies.map(row)),
    ),
  );
}

function decimal(value: number): string {
  // Rounded as in the CSV file.
  return (Math.round(value * 100) / 100).toLocaleString("fr");
}
