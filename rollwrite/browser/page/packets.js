/** What passes between the page and Python. The twin of `packets.py`, which gives the form. */

export const LENGTH = 4;

/**
 * @param {object} head
 * @param {Record<string, Blob>} files
 */
export function pack(head, files) {
  const sizes = Object.entries(files).map(([name, file]) => [name, file.size]);
  // Half of a surrogate pair, as from a name cut short, is no text to Python.
  const json = JSON.stringify({ ...head, files: sizes }, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
  const text = new TextEncoder().encode(json);
  const length = new DataView(new ArrayBuffer(LENGTH));
  length.setUint32(0, text.length);
  return new Blob([length, text, ...Object.values(files)]);
}

/** @param {Uint8Array} bytes */
export function lengthAtStart(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
}

/** @type {Record<string, string>} */
const TYPES = { pdf: "application/pdf", png: "image/png", jpg: "image/jpeg" };

/** @param {Uint8Array<ArrayBuffer>} packet */
export function unpack(packet) {
  let at = LENGTH + lengthAtStart(packet);
  const head = JSON.parse(new TextDecoder().decode(packet.subarray(LENGTH, at)));
  /** @type {Record<string, Blob>} */
  const files = {};
  for (const [name, size] of head.files) {
    const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
    files[name] = new Blob([packet.subarray(at, at + size)], { type });
    at += size;
  }
  return { head, files };
}
