/** The page's own words, from the catalogues' tables `web-*`. */

/** @type {Record<string, string>} */
let words = {};
let code = "en";
let plurals = new Intl.PluralRules(code);

export function language() {
  return code;
}

/**
 * @param {string} chosen
 * @param {Record<string, string>} texts
 */
export function speak(chosen, texts) {
  code = chosen;
  words = texts;
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

/** @param {string} key */
export function has(key) {
  return Object.hasOwn(words, key);
}

/**
 * `t("print.title")` is `title` in the table `web-print`. A value called `n` picks the plural.
 *
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const form = typeof values.n === "number" ? `${key}_${plurals.select(values.n)}` : key;
  if (!has(key)) console.error(`No words for ${key}`);
  return (words[form] ?? words[key] ?? key).replace(/\{(\w+)\}/g, (blank, name) => {
    const value = values[name] ?? blank;
    return typeof value === "number" ? value.toLocaleString(code) : value;
  });
}
