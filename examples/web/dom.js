// The page's elements. Names come from files, so everything is written into them as text.

/** @template {HTMLElement} T @param {string} id @param {new () => T} Type */
export function element(id, Type = /** @type {new () => T} */ (HTMLElement)) {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) throw new Error(`the page has no ${Type.name} named ${id}`);
  return found;
}

/** @param {string} tag @param {(string | Node)[]} content */
export function make(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** @param {HTMLElement} list @param {string[][]} rows Each is a term and its value. */
export function fillList(list, rows) {
  list.replaceChildren(...rows.flatMap(([term, value]) => [make("dt", term), make("dd", value)]));
}

/** A warning does not hide an error. @param {string} text @param {"error" | "warning"} [kind] */
export function notify(text, kind = "error") {
  const notice = element("notice");
  if (kind === "warning" && !notice.hidden && notice.className === "error") return;
  element("notice-text").textContent = text;
  notice.className = kind;
  notice.hidden = false;
}

export function dismiss() {
  element("notice").hidden = true;
}
