import { h } from "../shell/dom.js";

/** For each face, its pips' places in a square of nine. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * A face above six shows its number. 0 is a die that has not been rolled.
 * @param {number} face
 */
export function die(face) {
  const pips = [...(PIPS[face] ?? "")].map(Number);
  return h(
    "svg.die",
    {
      viewBox: "0 0 40 40",
      ...(face ? { role: "img", "aria-label": face } : { "aria-hidden": true }),
    },
    h("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    pips.map((at) =>
      h("circle", { cx: 11 + 9 * (at % 3), cy: 11 + 9 * Math.floor(at / 3), r: 3.4 }),
    ),
    face >= PIPS.length && h("text", { x: 20, y: 28 }, face),
  );
}
