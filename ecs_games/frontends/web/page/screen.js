// Keep what `frame_diff.py` has sent, and draw again only where it has changed.

/** @typedef {[what: number | string, x: number, y: number, width: number, height: number, alpha: number, degrees: number, depth: number]} Item */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{items: Item[], boxes: Box[], bounds: Box}} Group Its boxes are from its layer's corner. */
/** @typedef {{clip: number[] | null, corner: number[], groups: Group[]}} Layer */

const MOST_BOXES = 24;

/** @param {Box} one @param {Box} other */
const overlaps = (one, other) =>
  one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

/** @param {Box} one @param {Box} other @returns {Box} */
const around = (one, other) => [
  Math.min(one[0], other[0]),
  Math.min(one[1], other[1]),
  Math.max(one[2], other[2]),
  Math.max(one[3], other[3]),
];

/** @param {Box} box @param {number} x @param {number} y @returns {Box} */
const shifted = (box, x, y) => [box[0] + x, box[1] + y, box[2] + x, box[3] + y];

/** @param {Item} item @returns {Box} */
function boxOf([, x, y, width, height, , degrees]) {
  const spare = degrees ? Math.ceil((Math.hypot(width, height) - Math.min(width, height)) / 2) : 0;
  return [x - spare, y - spare, x + width + spare, y + height + spare];
}

/** @param {Item[]} items @returns {Group} */
function groupOf(items) {
  const boxes = items.map(boxOf);
  return { items, boxes, bounds: boxes.reduce(around, boxes[0] ?? [0, 0, 0, 0]) };
}

export class Renderer {
  /** @type {Map<number, HTMLCanvasElement>} */
  pictures = new Map();
  /** @type {Layer[]} */
  layers = [];
  /** @type {Box[]} */
  dirty = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    // A phone may take a hidden page's pixels away, and iOS does not say that it has.
    const redraw = () => this.markDirty(this.whole);
    canvas.addEventListener("contextrestored", redraw);
    document.addEventListener("visibilitychange", redraw);
    addEventListener("pageshow", redraw);
  }

  /** @returns {Box} */
  get whole() {
    return [0, 0, this.context.canvas.width, this.context.canvas.height];
  }

  /** @param {{size: number[], page: string, whole: boolean, layers: any[]}} frame */
  show({ size: [width, height], page, whole, layers }) {
    const { canvas } = this.context;
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) Object.assign(canvas, { width, height });
    if (whole || isResized || layers.length !== this.layers.length) this.markDirty(this.whole);
    this.layers = layers.map((news, at) => (news ? this.changed(this.layers[at], news) : this.layers[at]));
    for (const box of this.dirty.splice(0)) this.redraw(box, page);
  }

  /** @param {Layer | undefined} old @param {Omit<Layer, "groups"> & {count: number, groups: Record<number, Item[]>}} news @returns {Layer} */
  changed(old, { clip, corner, count, groups }) {
    if (`${old?.clip} ${old?.corner} ${old?.groups.length}` !== `${clip} ${corner} ${count}`) {
      const [x, y, width, height] = clip ?? [];
      this.markDirty(clip && `${old?.clip}` === `${clip}` ? [x, y, x + width, y + height] : this.whole);
    } else if (old) {
      for (const [at, items] of Object.entries(groups)) this.compare(old.groups[+at].items, items, corner);
    }
    return {
      clip,
      corner,
      groups: Array.from({ length: count }, (_, at) =>
        old && !groups[at] ? old.groups[at] : groupOf(groups[at]),
      ),
    };
  }

  /** @param {Item[]} before @param {Item[]} now @param {number[]} corner */
  compare(before, now, corner) {
    const gone = new Map(before.map((item) => [`${item}`, item]));
    // A picture with a number below zero is written over, so it is new even in its old place.
    const come = now.filter((item) => !gone.delete(`${item}`) || Number(item[0]) < 0);
    for (const item of [...gone.values(), ...come]) this.markDirty(shifted(boxOf(item), corner[0], corner[1]));
  }

  /** @param {Box} box */
  markDirty(box) {
    const joins = this.dirty.filter((each) => this.dirty.length >= MOST_BOXES || overlaps(each, box));
    this.dirty = [...this.dirty.filter((each) => !joins.includes(each)), joins.reduce(around, box)];
  }

  /** @param {Box} box @param {string} page */
  redraw(box, page) {
    const { context } = this;
    context.save();
    this.clip(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    context.fillStyle = page;
    context.fill();
    for (const { clip, corner, groups } of this.layers) {
      const wanted = shifted(box, -corner[0], -corner[1]);
      const items = groups
        .filter(({ bounds }) => overlaps(bounds, wanted))
        .flatMap(({ items, boxes }) => items.filter((_, at) => overlaps(boxes[at], wanted)));
      if (!items.length) continue;
      context.save();
      if (clip) this.clip(clip[0], clip[1], clip[2], clip[3]);
      context.translate(corner[0], corner[1]);
      for (const item of items.sort((one, other) => one[7] - other[7])) this.draw(item);
      context.restore();
    }
    context.restore();
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  clip(x, y, width, height) {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.context.clip();
  }

  /** @param {Item} item */
  draw([what, x, y, width, height, alpha, degrees]) {
    const { context } = this;
    context.globalAlpha = alpha / 255;
    context.imageSmoothingEnabled = degrees !== 0;
    if (degrees) {
      context.save();
      context.translate(x + width / 2, y + height / 2);
      context.rotate((degrees * Math.PI) / 180);
      context.translate(-x - width / 2, -y - height / 2);
    }
    if (typeof what === "string") {
      context.fillStyle = what;
      context.fillRect(x, y, width, height);
    } else context.drawImage(/** @type {HTMLCanvasElement} */ (this.pictures.get(what)), x, y, width, height);
    if (degrees) context.restore();
  }
}
