/**
 * A field of Raging Bulls to tap, for any part of the page. Python gives the drawing and where
 * everything is (`score.sheet`); the caller says what stands on it, and is told of taps.
 *
 * @typedef {Py.fields.Target} Target
 * @typedef {"plain" | "fault" | "doubt" | "hint" | "offer"} Look
 *
 * @typedef {object} Scene
 * @property {Py.fields.FieldPicture} picture
 * @property {Record<string, string>} art
 * @property {string[]} [bulls]  besides the printed ones
 * @property {{name: string, look?: Look}[]} [fences]
 * @property {Py.fields.Pen[]} [pens]
 * @property {Record<string, Look | "loose">} [rings]  round spots and posts, by name
 * @property {{src: string, box: number[]} | null} [photo]  shown in place of the drawing
 * @property {(spot: Target) => unknown} [onSpot]
 * @property {(name: string) => unknown} [onFence]  two posts were tapped, one after the other
 * @property {(post: Target) => unknown} [onPost]  in place of `onFence`: each post alone
 */

import { focus, h } from "../shell/dom.js";
import { addressOf } from "../shell/files.js";
import { announce } from "../shell/toast.js";
import { button } from "../shell/widgets.js";
import { t } from "../shell/words.js";

/** More steps across than this are too small for a thumb on a phone, so they can be enlarged. */
const ROOMY = 8.5;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MOST_DRAWINGS = 100;

/** @type {Map<string, Blob>} */
const drawings = new Map();

/**
 * An address for SVG that Python drew.
 * @param {string} svg
 */
export function drawn(svg) {
  const file = drawings.get(svg) ?? new Blob([svg], { type: "image/svg+xml" });
  drawings.delete(svg);
  drawings.set(svg, file);
  if (drawings.size > MOST_DRAWINGS) drawings.delete([...drawings.keys()][0]);
  return addressOf(file);
}

/**
 * Either end may come first.
 * @param {string} one
 * @param {string} other
 */
export function sameFence(one, other) {
  return one === other || one === other.split("-").reverse().join("-");
}

/** @param {string} name */
export function fenceLabel(name) {
  return name.replace("-", "–");
}

/** @param {string} name */
export function spotWords(name) {
  const [row, column] = name.split(",");
  return { row, column };
}

let made = 0;

export class TappableField {
  /** The post from which a fence is being drawn. @type {string | null} */
  held = null;
  /** @type {string | null} */
  #pointedAt = null;
  #cursor = "";
  #enlarged = false;
  #id = `field-${made++}`;

  /** Call it when another field is shown. */
  letGo() {
    this.held = null;
  }

  /** @param {Scene} scene */
  view(scene) {
    const { picture, photo } = scene;
    const { width, height, step, targets } = picture;
    const live = targets.filter((target) => this.#isLive(scene, target));
    const cursor = live.find(({ name }) => name === this.#cursor) ?? live[0];
    const crowded = width / step > ROOMY && live.length > 0;
    const enlarge = () => {
      this.#enlarged = !this.#enlarged;
    };
    return h(
      "div.field",
      { class: { photo, enlarged: crowded && this.#enlarged } },
      h(
        "div.field-window",
        null,
        h(
          "div.field-ground",
          {
            id: this.#id,
            role: "group",
            "aria-label": t("field.field", { name: picture.name }),
            "aria-describedby": live.length ? `${this.#id}-keys` : null,
            style: { "--shape": width / height, "--steps": width / step },
            onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event, live, cursor),
          },
          h("img", {
            src: photo?.src ?? drawn(picture.drawing),
            alt: "",
            style: placed(photo?.box ?? [0, 0, width, height], picture),
          }),
          this.#drawing(scene),
          live.map((target) => this.#button(scene, target, target === cursor)),
        ),
      ),
      h("p.unseen", { id: `${this.#id}-keys` }, live.length > 0 && t("field.keys")),
      crowded &&
        button(t(this.#enlarged ? "field.whole" : "field.enlarge"), enlarge, {
          kind: "plain",
          icon: "zoom",
        }),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Target} target
   */
  #isLive({ onSpot, onFence, onPost }, { kind, holds }) {
    return Boolean(kind === "spot" ? onSpot : onPost || (onFence && holds !== "gap"));
  }

  /** @param {Scene} scene */
  #drawing({ picture, art, bulls = [], fences = [], pens = [], rings = {}, photo }) {
    const { width, height, step, targets } = picture;
    const places = new Map(targets.map(({ name, at }) => [name, at]));
    const printed = targets.filter(({ holds }) => holds === "bull").map(({ name }) => name);
    /**
     * @param {string} name
     * @param {string} look
     */
    const line = (name, look) => {
      const [from, to] = name.split("-").map((post) => places.get(post));
      const ends = from && to && { x1: from[0], y1: from[1], x2: to[0], y2: to[1] };
      if (!ends || look !== "doubt") return ends && h(`line.fence.${look}`, { key: name, ...ends });
      // Hollow, so that the faint line in question can be seen between its edges.
      const id = `${this.#id}-${name}`;
      return h(
        "g",
        { key: name },
        h(
          "mask",
          { id, maskUnits: "userSpaceOnUse" },
          h("rect", { width, height, fill: "#fff" }),
          h("line.hollow", ends),
        ),
        h("line.fence.doubt", { ...ends, mask: `url(#${id})` }),
      );
    };
    /**
     * @param {string} name
     * @param {string} look
     * @param {number} radius  in steps
     */
    const circle = (name, look, radius) => {
      const at = places.get(name);
      return at && h(`circle.${look}`, { key: name, cx: at[0], cy: at[1], r: radius * step });
    };
    /** @param {string} name */
    const bull = (name) => {
      const [x, y] = places.get(name) ?? [-width, -height];
      const size = 0.8 * step;
      const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
      return h("image.bull", { key: name, href: drawn(art.standing), ...box });
    };
    const herd = [...new Set([...printed, ...bulls])];
    const aim = this.held && this.#pointedAt && `${this.held}-${this.#pointedAt}`;
    return h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      pens.map(({ corners, colour }) =>
        h("polygon.pen", { points: corners.join(" "), fill: colour }),
      ),
      herd.map((name) => (photo ? circle(name, "seen", 0.3) : bull(name))),
      fences.map(({ name, look }) => line(name, look ?? "plain")),
      aim && line(aim, "aim"),
      Object.entries(rings).map(([name, look]) => circle(name, `ring.${look}`, 0.46)),
      this.held && circle(this.held, "held", 0.15),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Target} target
   * @param {boolean} hasCursor
   */
  #button(scene, target, hasCursor) {
    const isPost = target.kind === "post";
    const point = () => {
      this.#pointedAt = isPost ? target.name : null;
    };
    return h("button", {
      key: target.name,
      type: "button",
      "data-name": target.name,
      "aria-label": describe(scene, target),
      "aria-pressed": isPost && !scene.onPost ? this.held === target.name : null,
      tabindex: hasCursor ? 0 : -1,
      style: placed(target.box, scene.picture),
      onclick: () => this.#tap(scene, target),
      onfocus: point,
      onpointerenter: this.held ? point : null,
    });
  }

  /**
   * @param {Scene} scene
   * @param {Target} target
   */
  #tap({ onSpot, onPost, onFence }, target) {
    const { held } = this;
    this.#cursor = target.name;
    this.held = this.#pointedAt = null;
    if (target.kind === "spot") return onSpot?.(target);
    if (onPost) return onPost(target);
    if (held === target.name) return null;
    // A tap on the same side mends a slip of the thumb.
    if (held && held[0] !== target.name[0]) return onFence?.(`${held}-${target.name}`);
    this.held = target.name;
    return announce(t("field.holding", { post: target.name }));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Target[]} live
   * @param {Target} cursor
   */
  #key(event, live, cursor) {
    if (event.key === "Escape") this.letGo();
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    /** @param {Target} to */
    const ahead = (to) => (to.row - cursor.row) * down + (to.column - cursor.column) * across;
    /** @param {Target} to */
    const aside = (to) => Math.abs(down ? to.column - cursor.column : to.row - cursor.row);
    const [next] = live
      .filter((to) => ahead(to) > 0)
      .sort((one, other) => aside(one) - aside(other) || ahead(one) - ahead(other));
    if (!next) return;
    this.#cursor = next.name;
    focus(`#${this.#id} [data-name="${next.name}"]`);
  }
}

/**
 * @param {number[]} box
 * @param {Py.fields.FieldPicture} picture
 */
function placed([x, y, across, down], { width, height }) {
  return {
    left: `${(100 * x) / width}%`,
    top: `${(100 * y) / height}%`,
    width: `${(100 * across) / width}%`,
    height: `${(100 * down) / height}%`,
  };
}

/**
 * What a screen reader says of a post or a spot.
 * @param {Scene} scene
 * @param {Target} target
 */
function describe({ bulls = [], fences = [], rings = {} }, { kind, name, holds }) {
  if (kind === "spot") {
    const bull = rings[name] === "loose" ? "loose_bull" : "bull";
    const what = bulls.includes(name) || holds === "bull" ? bull : (holds ?? "spot");
    return t(`field.${what}`, spotWords(name));
  }
  if (holds === "gap") return t("field.gap", { post: name });
  const others = fences
    .filter(({ look }) => look !== "offer" && look !== "hint")
    .map((fence) => fence.name.split("-"))
    .filter((ends) => ends.includes(name))
    .map(([start, end]) => (start === name ? end : start));
  return t(others.length ? "field.used_post" : "field.post", {
    post: name,
    others: others.join(", "),
  });
}

/**
 * The sum under a field, as the sheet prints it.
 * @param {Py.fields.FieldPicture} picture
 * @param {Py.fields.FieldScore | undefined} score
 * @param {number} postPoints
 */
export function fieldSum(picture, score, postPoints) {
  /**
   * @param {string} words
   * @param {number} number
   */
  const term = (words, number) =>
    h("span.term", null, h("small", null, words), h("span.box.written", null, number));
  return h(
    "p.field-sum",
    null,
    term(t("field.penned"), score?.penned ?? 0),
    h("b", null, `× ${picture.value} +`),
    term(t("field.unused_posts"), score?.complete ? score.unused_posts : 0),
    h("b", null, postPoints === 1 ? "=" : `× ${postPoints} =`),
    h("span.box.sum.written", null, score?.score ?? 0),
  );
}
