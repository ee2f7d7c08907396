/** `3 fichiers` */
export function counted(count: number, one: string, several = `${one}s`): string {
  return `${count.toLocaleString("fr")} ${count < 2 ? one : several}`;
}

export function sizeInWords(bytes: number): string {
  if (bytes < 1000) return counted(bytes, "octet");
  const [amount, unit] = bytes < 1e6 ? [bytes / 1e3, "ko"] : [bytes / 1e6, "Mo"];
  return `${amount.toLocaleString("fr", { maximumFractionDigits: 1 })} ${unit}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
