/** A scene of src/draw, as JSON. The engine only carries it. */
export type Picture = Record<string, unknown>;
