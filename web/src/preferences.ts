/** How the page was left. None of it is work: it is dropped in silence if it cannot be kept. */

const KEY = "pupitre.preferences.1";

const defaults = {
  /** `light`, `dark`, or empty to follow the system. */
  theme: "",
  zoom: 100,
  editorShare: 46,
  stageShare: 47,
  codeShare: 55,
  hidesEditor: false,
  file: "",
  subject: "",
};

type Preferences = typeof defaults;

export const preferences: Readonly<Preferences> = { ...defaults, ...stored() };

export function remember(changes: Partial<Preferences>): void {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // The files have their own warning.
  }
}

function stored(): Partial<Preferences> {
  try {
    const found = Object.entries(JSON.parse(localStorage.getItem(KEY) ?? "{}") as object);
    const types = new Map(Object.entries(defaults).map(([name, value]) => [name, typeof value]));
    return Object.fromEntries(found.filter(([name, value]) => types.get(name) === typeof value));
  } catch {
    return {};
  }
}
