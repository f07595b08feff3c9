import { has, t } from "./words.js";

/** Why something was not done. `text` says so in the user's language, with what to do. */
export class Failure extends Error {
  /**
   * @param {string} kind  "refused" comes with its own words; the others have `shell.error_KIND`
   * @param {string} [message]
   */
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }

  get text() {
    if (this.kind === "refused") return this.message;
    return t(has(`shell.error_${this.kind}`) ? `shell.error_${this.kind}` : "shell.error_fault");
  }

  /** Whether the same request might well succeed later. */
  get passing() {
    return ["offline", "missing", "stopped"].includes(this.kind);
  }

  /** @param {unknown} error */
  static from(error) {
    if (error instanceof Failure) return error;
    console.error(error);
    return new Failure("fault");
  }
}
