/** The examples of a subject, each with its verdict. */

import { Check, CircleDashed, X, type IconNode } from "lucide";
import type { Editing, Finding, Verification } from "../engine";
import { html, icon } from "../ui/dom";
import { colouredCode, sentence } from "../ui/text";

const LOOKS: Record<Finding["verdict"], [look: string, icon: IconNode, words: string]> = {
  juste: ["right", Check, "Juste"],
  approche: ["right", Check, "Presque identique"],
  faux: ["wrong", X, "Faux"],
  non_verifie: ["unknown", CircleDashed, "Non vérifié"],
  ignore: ["unknown", CircleDashed, "Ignoré"],
};

const STATES = { passed: "réussi", failed: "à revoir", pending: "à faire" };

/** A line that only sets things up, or that no code could pass, does not count. */
export function scoreOf({ questions }: Verification): { passed: number; total: number } {
  const sum = (key: "passed" | "total") => questions.reduce((count, it) => count + it[key], 0);
  return { passed: sum("passed"), total: sum("total") };
}

/** The examples in the subject's order, under the titles of their questions. */
export function rowsOf(editing: Editing, { findings, questions }: Verification): HTMLElement[] {
  const starts = new Map(questions.map((question) => [question.start, question]));
  return findings.flatMap((finding, index) => {
    const question = starts.get(index);
    const row = findingRow(editing, finding, question ? undefined : findings[index - 1]);
    if (!question) return [row];
    const state = html("span", { class: `is-${question.state}` }, STATES[question.state]);
    return [html("h3", {}, question.title, " ", state), row];
  });
}

/** `before` is the finding above: a cause that goes on is given once. */
function findingRow(editing: Editing, finding: Finding, before?: Finding): HTMLElement {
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
    "div",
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
