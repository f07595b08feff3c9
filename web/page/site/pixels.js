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
