const LONGEST = 200;

/** Why `path` cannot name a file, if it cannot. It must survive a download on Windows. */
export function flawOfPath(path: string): string | null {
  if (!path) return "Donnez un nom au fichier.";
  if (path.length > LONGEST) return `Ce nom dépasse ${LONGEST} caractères.`;
  if (/[\p{Cc}\p{Cf}\\:*?"<>|]/u.test(path)) {
    return 'Un nom ne contient ni \\ : * ? " < > | ni caractère invisible.';
  }
  if (path.split("/").some((part) => ["", ".", ".."].includes(part))) {
    return "Il manque un nom avant ou après un /.";
  }
  return null;
}

/** The nearest name that a file can have. */
export function repaired(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => !["", ".", ".."].includes(part));
  const name = parts.join("/").replace(/[\p{Cc}\p{Cf}:*?"<>|]/gu, "_");
  return name.slice(-LONGEST).replace(/^[./]*\//, "") || "sans_nom";
}

/** `tp.py`, `tp_2.py`, `tp_3.py`…, which can all be imported. */
export function variant(path: string, rank: number): string {
  return rank === 1 ? path : path.replace(/(\.[^./]*)?$/, `_${rank}$1`);
}

export function freePath(path: string, isTaken: (path: string) => boolean): string {
  let rank = 1;
  while (isTaken(variant(path, rank))) rank++;
  return variant(path, rank);
}

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function isPython(path: string): boolean {
  return extensionOf(path) === "py";
}

/** The formats that the engine reads as a course or a subject. */
export function isDocument(path: string): boolean {
  return /^(pdf|odt|docx|ipynb|md|markdown|txt|tex|rst|html?)$/.test(extensionOf(path));
}
