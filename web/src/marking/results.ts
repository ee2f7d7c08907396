/** A class's marks: the table, the downloads and the pupils' sheets. */

import { Download } from "lucide";
import type { Marks, NamedFile } from "../engine";
import { zipped } from "../files/archive";
import { textOf } from "../files/content";
import { button, html } from "../ui/dom";
import { report } from "../ui/text";
import { download } from "../ui/transfer";

export function results(marks: Marks): HTMLElement {
  const sheets = marks.files.filter(({ path }) => path.endsWith(".html"));
  const others = marks.files.filter((file) => !sheets.includes(file));
  const downloads = others.map((file) =>
    button({ label: file.path, icon: Download, run: () => download(file) }),
  );
  const all = {
    label: "retours.zip",
    icon: Download,
    run: () => download(zipped("retours.zip", sheets)),
  };
  const section = (title: string, content: HTMLElement, open: boolean) =>
    html("details", { open }, html("summary", {}, title), content);
  return html(
    "div",
    { class: "marks" },
    html(
      "div",
      { class: "marks-head" },
      html("h3", {}, "Notes"),
      ...downloads,
      sheets.length > 0 && button(all),
    ),
    table(marks.table),
    section("Bilan et remarques pour l’enseignant", report(marks.report), true),
    sheets.length > 0 && section("Fiches de la classe et des élèves", reader(sheets), false),
  );
}

function table([header = [], ...rows]: string[][]): HTMLElement {
  const cell = (text: string, column: number) =>
    column
      ? html("td", { class: /^[\d\s.,/-]*$/.test(text) ? "is-number" : null }, text)
      : html("th", { scope: "row" }, text);
  return html(
    "div",
    { class: "table", role: "region", "aria-label": "Tableau des notes", tabindex: 0 },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...header.map((it) => html("th", { scope: "col" }, it)))),
      html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))),
    ),
  );
}

/** The sheets hold pupils' text: no script may run in their frame. */
function reader(sheets: NamedFile[]): HTMLElement {
  const names = sheets.map(({ path }) => path.slice(path.lastIndexOf("/") + 1));
  const choice = html("select", {}, ...names.map((name) => html("option", { value: name }, name)));
  const frame = html("iframe", { title: "Fiche", sandbox: "allow-same-origin" });
  const show = () => (frame.srcdoc = textOf(sheets[choice.selectedIndex]?.content ?? "") ?? "");
  choice.addEventListener("change", show);
  frame.addEventListener("load", () => {
    frame.contentDocument?.addEventListener("click", (event) => {
      const href = (event.target as Element).closest("a")?.getAttribute("href");
      if (!href) return;
      event.preventDefault();
      const index = names.findIndex((name) => name === href || name === decodeURIComponent(href));
      if (index < 0) return;
      choice.selectedIndex = index;
      show();
    });
  });
  show();
  return html("div", {}, html("label", {}, "Fiche", choice), frame);
}
