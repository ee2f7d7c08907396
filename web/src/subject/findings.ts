/** The examples of a subject, each with its verdict. */

import { Check, CircleDashed, X, type IconNode } from "lucide";
import type { Editing, Finding } from "../engine";
import { html, icon } from "../ui/dom";
import { colouredCode, sentence } from "../ui/text";

const LOOKS: Record<Finding["verdict"], [look: string, icon: IconNode, words: string]> = {
  juste: ["right", Check, "Juste"],
  approche: ["right", Check, "Presque identique"],
  faux: ["wrong", X, "Faux"],
  non_verifie: ["unknown", CircleDashed, "Non vérifié"],
  ignore: ["unknown", CircleDashed, "Ignoré"],
};

export function passes({ verdict }: Finding): boolean {
  return verdict === "juste" || verdict === "approche";
}

/** `before` is the finding above: a cause that goes on is given once. */
export function findingRow(editing: Editing, finding: Finding, before?: Finding): HTMLElement {
  const { verdict, code, expected, actual, reason } = finding;
  const [look, shape, words] = LOOKS[verdict];
  const shown = (label: string, text: string) =>
    html(
      "div",
      { class: "result" },
      html("span", {}, label),
      html("pre", {}, text.trimEnd() || "(rien)"),
    );
  const isWrong = verdict === "faux";
  return html(
    "li",
    { class: `finding is-${look}` },
    html("span", { class: "verdict", role: "img", "aria-label": words, title: words }, icon(shape)),
    html(
      "div",
      {},
      html("pre", {}, colouredCode(editing, code.trimEnd())),
      !isWrong && expected.trim() !== "" && html("pre", { class: "expected" }, expected.trimEnd()),
      isWrong && shown("attendu", expected),
      isWrong && shown("obtenu", actual),
      reason !== null &&
        reason !== before?.reason &&
        html("p", { class: "remark" }, ...sentence(reason)),
    ),
    html("span", { class: "remark" }, placeOf(finding)),
  );
}

function placeOf({ page, cell, line }: Finding): string {
  if (page !== null) return `page ${page}`;
  return cell === null ? `ligne ${line}` : `cellule ${cell}`;
}
