/** Pyodide has no Pillow, so the browser decodes pictures. */

import { Failure } from "../shell/failure.js";

// The reader never looks at a picture more finely than this, or at most twice it.
const FINEST = 2800;
// Phones limit the size of a canvas, and the page should not freeze.
const STRIP = 256;

/**
 * Rows of RGB bytes, on white where the picture is transparent.
 * @param {Blob} file
 * @returns {Promise<{file: Blob, pixels: [number, number]}>}
 */
export async function pixelsOf(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) throw new Failure("not_decoded");
  try {
    const factor = Math.max(1, Math.floor(Math.max(picture.width, picture.height) / FINEST));
    const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side / factor));
    const canvas = Object.assign(document.createElement("canvas"), { width, height: STRIP });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Failure("memory");
    context.fillStyle = "white";
    context.imageSmoothingQuality = "high";
    const strips = [];
    for (let top = 0; top < height; top += STRIP) {
      const rows = Math.min(STRIP, height - top);
      context.fillRect(0, 0, width, rows);
      context.drawImage(picture, 0, top * factor, width * factor, rows * factor, 0, 0, width, rows);
      strips.push(new Blob([withoutAlpha(context.getImageData(0, 0, width, rows).data)]));
      await new Promise(letThePageAnswer);
    }
    return { file: new Blob(strips), pixels: [width, height] };
  } finally {
    picture.close();
  }
}

/**
 * Not by a timer, which is held back while the tab is hidden.
 * @param {(value: unknown) => void} then
 */
function letThePageAnswer(then) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => then(port1.close());
  port2.postMessage(null);
}

/** @param {Uint8ClampedArray} rgba */
function withoutAlpha(rgba) {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
  return rgb;
}

/**
 * A spec's picture in the form that `browser_pixels.py` reads. A damaged one gives an empty file.
 * @param {Blob} file
 * @param {{svgSide: number, longest: number, most: number}} how
 */
export async function artPixels(file, { svgSide, longest, most }) {
  /** @param {number[]} numbers */
  const head = (...numbers) => {
    const bytes = new DataView(new ArrayBuffer(12));
    for (const [index, number] of numbers.entries()) bytes.setUint32(4 * index, number);
    return bytes;
  };
  const image = new Image();
  // In an image, an SVG can load and run nothing.
  image.src = URL.createObjectURL(new Blob([file], { type: svgSide ? "image/svg+xml" : "" }));
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    const whole = [image.naturalWidth, image.naturalHeight];
    if (!svgSide && whole[0] * whole[1] > most) return new Blob([head(...whole)]);
    const scale = (svgSide || Math.min(longest, Math.max(...whole))) / Math.max(...whole);
    const [width, height] = whole.map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Failure("memory");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const isJpeg = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0xff;
    const data = isJpeg
      ? await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9))
      : context.getImageData(0, 0, width, height).data;
    return new Blob([head(width, height, Number(isJpeg)), data]);
  } catch (error) {
    if (error instanceof Failure) throw error;
    return new Blob([]);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
