/** Makes sense of the files that a teacher drops all at once. */

import type { NamedFile } from "../engine";
import { zipped } from "../files/archive";
import { extensionOf, isDocument } from "../files/names";

type Sorted = Record<"subject" | "copies" | "model" | "data", File[]>;

/** Where each file most likely belongs. A subject is never guessed among several documents. */
export function sortOut(files: File[], wantsSubject: boolean): Sorted {
  const outside = files.filter(({ name }) => !name.includes("/"));
  const named = (pattern: RegExp) => outside.filter(({ name }) => pattern.test(name.normalize()));
  const model = named(/^(corrig|correction|mod[eè]le|solution).*\.py$/i).slice(0, 1);
  const candidates = [named(/^(sujet|[eé]nonc[eé])/i), outside.filter((it) => isDocument(it.name))];
  const subject = candidates.find(({ length }) => wantsSubject && length === 1) ?? [];
  const rest = files.filter((file) => !model.includes(file) && !subject.includes(file));
  const bundled = rest.filter((it) => !outside.includes(it) || extensionOf(it.name) === "zip");
  const copies = bundled.length ? bundled : rest;
  return { subject, copies, model, data: rest.filter((file) => !copies.includes(file)) };
}

/** A dropped folder is marked as its archive would be, with each pupil's files taken together. */
export function packed(copies: NamedFile[]): NamedFile[] {
  const inFolders = copies.filter(({ path }) => path.includes("/"));
  const others = copies.filter((file) => !inFolders.includes(file));
  return inFolders.length ? [zipped("dossier.zip", inFolders), ...others] : copies;
}
