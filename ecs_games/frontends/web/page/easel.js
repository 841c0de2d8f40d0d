// The pixel work of `canvas_easel.py`. Each function returns a new canvas.
import { element, fromPython } from "./dom.js";

/** @typedef {HTMLCanvasElement} Picture */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {[number, number][]} Points */

/** @param {number} width @param {number} height */
function sheet(width, height) {
  const canvas = element("canvas", { width: Math.max(width, 1), height: Math.max(height, 1) });
  return /** @type {Context} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/** @param {Picture} picture */
function pixelsOf(picture) {
  return /** @type {Context} */ (picture.getContext("2d")).getImageData(0, 0, picture.width, picture.height);
}

/** @param {ImageData} pixels */
function pictureOf(pixels) {
  const context = sheet(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** @type {Record<string, (path: Path2D, ...numbers: any[]) => void>} */
const OUTLINES = {
  disc: (path, x, y, across, down) => path.ellipse(x, y, Math.abs(across), Math.abs(down), 0, 0, 2 * Math.PI),
  box: (path, left, top, right, bottom, radius) =>
    path.roundRect(left, top, right - left, bottom - top, Math.max(radius, 0)),
  polygon: (path, /** @type {Points} */ points) => {
    for (const [x, y] of [points[0] ?? [0, 0], ...points]) path.lineTo(x, y);
  },
  pie: (path, radius, start, end) => {
    path.moveTo(0, 0);
    path.arc(0, 0, Math.abs(radius), (start * Math.PI) / 180, (end * Math.PI) / 180);
  },
};

/**
 * A blurred mask of the neighbours, cut at two depths. Some browsers cannot blur, so it is worked out.
 * @param {number} cell @param {Points} joined @param {number[]} rim @param {number[]} fill
 */
function blob(cell, joined, rim, fill) {
  const beyond = (/** @type {number} */ at) => 1 / (1 + Math.exp((-1.702 * (at - 0.21)) / 0.13));
  const shares = Array.from({ length: cell }, (_, pixel) => {
    const at = (pixel + 0.5) / cell - 0.5;
    return [beyond(-at), 1 - beyond(-at) - beyond(at), beyond(at)];
  });
  const has = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    (!dx && !dy) || joined.some(([x, y]) => x === dx && y === dy);
  const open = [[0, 0], ...joined].filter(([dx, dy]) => has(dx, 0) && has(0, dy));
  const pixels = new ImageData(cell, cell);
  for (let at = 0; at < cell * cell; at++) {
    const [across, down] = [shares[at % cell], shares[Math.floor(at / cell)]];
    const depth = open.reduce((sum, [dx, dy]) => sum + across[dx + 1] * down[dy + 1], 0);
    const [cover, inside] = [0.337, 0.69].map((level) =>
      Math.min(Math.max(0.5 + (depth - level) * cell * 0.37, 0), 1),
    );
    for (const part of [0, 1, 2]) pixels.data[4 * at + part] = rim[part] + (fill[part] - rim[part]) * inside;
    pixels.data[4 * at + 3] = 255 * cover;
  }
  return pictureOf(pixels);
}

export const easel = {
  /** @param {number} side @param {number} span @param {number} degrees @param {string} marks */
  paint(side, span, degrees, marks) {
    const context = sheet(side, side);
    context.translate(side / 2, side / 2);
    context.rotate((degrees * Math.PI) / 180);
    context.scale(side / span, side / span);
    context.lineCap = context.lineJoin = "round";
    let under = null;
    for (const [mark, ink, ...numbers] of JSON.parse(marks)) {
      if (mark === "blob") {
        under = blob(Math.floor(side / span), numbers[0], numbers[1], numbers[2]);
        continue;
      }
      const path = new Path2D();
      OUTLINES[mark === "stroke" ? "polygon" : mark](path, ...numbers);
      // An ink replaces what it covers, so under one that has an opacity the place is first wiped.
      for (const wipes of ink.length > 7 ? [true, false] : [false]) {
        context.globalCompositeOperation = wipes ? "destination-out" : "source-over";
        context.fillStyle = context.strokeStyle = wipes ? "#000" : ink;
        if (mark === "stroke") {
          context.lineWidth = numbers[1];
          context.stroke(path);
        } else context.fill(path);
      }
    }
    const margin = under ? Math.floor((side - under.width) / 2) : 0;
    return under ? easel.collage(side, side, under, margin, margin, context.canvas, 0, 0) : context.canvas;
  },

  /** @param {number} width @param {number} height @param {any} rgba */
  fromPixels: (width, height, rgba) =>
    pictureOf(new ImageData(new Uint8ClampedArray(fromPython(rgba)), width, height)),

  /** @param {string} char @param {number} width @param {number} height */
  glyph(char, width, height) {
    const context = sheet(width, height);
    context.fillRect(0, 0, width, height);
    Object.assign(context, {
      font: `500 ${height / 1.3}px sans-serif`,
      textAlign: "center",
      fillStyle: "#fff",
    });
    context.fillText(char, width / 2, height / 1.3, width);
    // Its brightness becomes its opacity, so that an emoji keeps its features when it is tinted.
    const pixels = pixelsOf(context.canvas);
    for (let at = 0; at < pixels.data.length; at += 4) {
      const [red, green, blue] = pixels.data.subarray(at, at + 3);
      pixels.data.set([255, 255, 255, 0.3 * red + 0.59 * green + 0.11 * blue], at);
    }
    return pictureOf(pixels);
  },

  /** @param {number} width @param {number} height @param {...any} parts A picture, its x and its y, and so on. */
  collage(width, height, ...parts) {
    const context = sheet(width, height);
    for (let at = 0; at < parts.length; at += 3) context.drawImage(parts[at], parts[at + 1], parts[at + 2]);
    return context.canvas;
  },

  /** @param {Picture} picture @param {number} width @param {number} height @param {boolean} smooth */
  resized(picture, width, height, smooth) {
    const context = sheet(width, height);
    context.imageSmoothingEnabled = smooth;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, width, height);
    return context.canvas;
  },

  /** @param {Picture} picture @param {number} quarters @param {boolean} mirrored */
  turned(picture, quarters, mirrored) {
    const context = quarters % 2 ? sheet(picture.height, picture.width) : sheet(picture.width, picture.height);
    context.translate(context.canvas.width / 2, context.canvas.height / 2);
    context.rotate((quarters * Math.PI) / 2);
    context.scale(mirrored ? -1 : 1, 1);
    context.drawImage(picture, -picture.width / 2, -picture.height / 2);
    return context.canvas;
  },

  /** @param {Picture} picture @param {...number} color */
  tinted(picture, ...color) {
    const pixels = pixelsOf(picture);
    for (let at = 0; at < pixels.data.length; at++) pixels.data[at] *= (color[at % 4] ?? 255) / 255;
    return pictureOf(pixels);
  },

  /** @param {Picture} picture @param {string} color @param {number} amount */
  faded(picture, color, amount) {
    const context = sheet(picture.width, picture.height);
    context.drawImage(picture, 0, 0);
    Object.assign(context, { globalCompositeOperation: "source-atop", globalAlpha: amount, fillStyle: color });
    context.fillRect(0, 0, picture.width, picture.height);
    return context.canvas;
  },

  /** @param {Picture} picture */
  paintedBox(picture) {
    const { data, width, height } = pixelsOf(picture);
    let box = [width, height, 0, 0];
    for (let at = 0; at < width * height; at++) {
      const [x, y] = [at % width, Math.floor(at / width)];
      if (data[4 * at + 3]) box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), y + 1];
    }
    return box;
  },

  /** @param {Picture} picture @param {string} behind */
  mean(picture, behind) {
    const context = sheet(picture.width, picture.height);
    context.fillStyle = behind;
    context.fillRect(0, 0, picture.width, picture.height);
    context.drawImage(picture, 0, 0);
    const { data } = pixelsOf(context.canvas);
    const sums = [0, 0, 0, 0];
    for (let at = 0; at < data.length; at++) sums[at % 4] += data[at];
    return sums.slice(0, 3).map((sum) => Math.round((4 * sum) / data.length));
  },
};
