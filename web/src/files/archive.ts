import { unzipSync, zipSync } from "fflate";
import type { NamedFile } from "../engine";
import { download } from "../ui/transfer";
import { sizeInWords } from "../ui/wording";
import { bytesOf } from "./content";
import { repaired } from "./names";
import type { Workspace } from "./workspace";

/** For what comes in at once, by a drop or in an archive. */
const MOST_BYTES = 30e6;
export const MOST_FILES = 200;

export function zipped(path: string, files: readonly NamedFile[]): NamedFile {
  const entries = files.map((file) => [repaired(file.path), bytesOf(file.content)] as const);
  return { path, content: zipSync(Object.fromEntries(entries)) };
}

export function downloadAll(workspace: Workspace): void {
  download(zipped("pupitre.zip", workspace.all()));
}

export function checkAmount(files: number, bytes: number): void {
  if (files > MOST_FILES || bytes > MOST_BYTES) {
    throw new RangeError(
      `la limite est de ${MOST_FILES} fichiers et ${sizeInWords(MOST_BYTES)} à la fois`,
    );
  }
}

export function unzipped(archive: NamedFile): NamedFile[] {
  let [count, bytes] = [0, 0];
  try {
    const entries = unzipSync(bytesOf(archive.content), {
      filter({ name, originalSize }) {
        if (/\/$|(^|\/)(__MACOSX|__pycache__|\.)/.test(name)) return false;
        checkAmount(++count, (bytes += originalSize));
        return true;
      },
    });
    return Object.entries(entries).map(([path, content]) => ({ path, content }));
  } catch (error) {
    throw error instanceof RangeError ? error : new Error(`${archive.path} est abîmé`);
  }
}
