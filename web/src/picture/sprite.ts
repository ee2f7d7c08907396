/** A picture once laid out: pieces that keep their identity from one frame to the next. */

export interface Sprite {
  /** A sprite of the next frame that has the same key is this one, moved. */
  key: string;
  x: number;
  y: number;
  /** Drawn around its own origin. */
  art: SVGElement;
  /** How far it strays from the straight line, to pass over or under another. */
  swerve?: number;
  /** It turns over when its art changes. */
  flips?: boolean;
  onClick?: () => void;
}

export interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  /** Each over the earlier ones. */
  sprites: Sprite[];
}

export function scaleToFit(layout: Size, room: Size): number {
  return Math.min(room.width / layout.width, room.height / layout.height);
}

/**
 * Makes the keys unique. When the number of look-alikes changes, there is no telling which one came
 * or went, so none keeps its key: they fade rather than move to a wrong place.
 */
export function withUniqueKeys(sprites: Sprite[]): Sprite[] {
  const counts = new Map<string, number>();
  const ranks = sprites.map(({ key }) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key));
  return sprites.map((sprite, index) => ({
    ...sprite,
    key: [sprite.key, ranks[index], counts.get(sprite.key)].join(" "),
  }));
}
