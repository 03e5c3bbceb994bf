// What the user has typed: kept for each entry of the menu in the browser's storage, or carried by a link.

/** @typedef {{ script: string, arguments: string, attempt?: string }} Draft */

const PREFIX = "recursion.playground.";

/** @param {string} key @returns {any} null if there is nothing, or the browser forbids storage */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** @param {string} key @param {any} value @returns {boolean} whether the browser kept it */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {Draft} draft @returns {string} */
export function linkTo(draft) {
  const fields = new URLSearchParams({ script: draft.script });
  if (draft.arguments) fields.set("arguments", draft.arguments);
  return `${location.href.split("#")[0]}#${fields}`;
}

/** @returns {Draft?} the one in the page's address */
export function linked() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return fields.has("script") ? { script: fields.get("script"), arguments: fields.get("arguments") ?? "" } : null;
}

/** Once the text has changed, a reload must not bring back the link's. */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}
