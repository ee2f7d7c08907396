/**
 * Letters from a page to a worker that never returns to its event loop.
 *
 * Such a worker gets no message, and memory cannot be shared without special HTTP headers. But it
 * can load a `blob:` URL synchronously, and sees when the page has revoked one: that is one bit.
 * So the page puts a letter in a new blob, spells the UUID of its URL by revoking some of 128 URLs
 * that the worker already knows, and rings by revoking one more. Each letter holds the next address.
 *
 * All are scripts: under `file:`, Safari lets a worker import what it may not fetch.
 */

export interface Address {
  bell: string;
  bits: string[];
}

interface Letter {
  content: unknown;
  next: Address;
}

const UUID_LENGTH = 36;
const UUID_BITS = 128;

export function scriptUrl(source: string): string {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

function newAddress(): Address {
  const nothing = new Blob([";"], { type: "text/javascript" });
  const url = () => URL.createObjectURL(nothing);
  return { bell: url(), bits: Array.from({ length: UUID_BITS }, url) };
}

function revoke(urls: readonly string[]): void {
  for (const url of urls) URL.revokeObjectURL(url);
}

/** The page's end. */
export class Sender {
  /** Where the next letter goes. */
  address = newAddress();
  /** For each letter that is not yet read, the URLs to free then. */
  readonly #unread: string[][] = [];

  send(content: unknown): void {
    const { bell, bits } = this.address;
    const letter: Letter = { content, next: (this.address = newAddress()) };
    const url = scriptUrl(`self.pupitreLetter = ${JSON.stringify(letter)};`);
    const uuid = BigInt(`0x${url.slice(-UUID_LENGTH).replaceAll("-", "")}`);
    const digits = uuid.toString(2).padStart(UUID_BITS, "0");
    this.#unread.push([url, ...bits.filter((_, index) => digits[index] === "0")]);
    revoke([...bits.filter((_, index) => digits[index] === "1"), bell]);
  }

  noteRead(): void {
    revoke(this.#unread.shift() ?? []);
  }

  close(): void {
    revoke([this.address.bell, ...this.address.bits, ...this.#unread.splice(0).flat()]);
  }
}

declare function importScripts(url: string): void;
declare const self: { pupitreLetter?: Letter };

function load(url: string): boolean {
  try {
    importScripts(url);
    return true;
  } catch {
    return false;
  }
}

/** The worker's end. */
export class Receiver {
  #address: Address;

  private constructor(address: Address) {
    this.#address = address;
  }

  /** `null` if this worker may not load the page's blobs. No letter must have been sent yet. */
  static at(address: Address): Receiver | null {
    return load(address.bell) ? new Receiver(address) : null;
  }

  /** The content of each letter that waits. */
  *collect(): Generator {
    while (!load(this.#address.bell)) {
      const { bell, bits } = this.#address;
      const digits = bits.map((url) => (load(url) ? "0" : "1")).join("");
      const hex = BigInt(`0b${digits}`)
        .toString(16)
        .padStart(UUID_BITS / 4, "0");
      importScripts(
        bell.slice(0, -UUID_LENGTH) + hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
      );
      const letter = self.pupitreLetter;
      if (!letter) throw new Error("a letter is empty");
      delete self.pupitreLetter;
      this.#address = letter.next;
      yield letter.content;
    }
  }
}
