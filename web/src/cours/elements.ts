export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(label: string, action: () => void): HTMLButtonElement {
  return Object.assign(element("button", "", label), { type: "button", onclick: action });
}

/** A field for code, which a phone must neither capitalise nor correct. */
export function field<K extends "input" | "textarea">(
  tag: K,
  label: string,
): HTMLElementTagNameMap[K] {
  const made = Object.assign(element(tag, ""), { spellcheck: false, autocapitalize: "off" });
  made.setAttribute("autocorrect", "off");
  made.setAttribute("aria-label", label);
  return made;
}
