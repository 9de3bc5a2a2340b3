// Building elements. Strings become text nodes, so that nothing given is ever read as markup.

export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.filter(Boolean));
  return element;
}

// What stays is left alone, so that it keeps the focus, and a press that has begun on it counts.
export function setChildren(parent, children) {
  for (const old of [...parent.childNodes]) if (!children.includes(old)) old.remove();
  children.forEach((child, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

// A screen reader says a live region again whenever it is written.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Unlike `disabled`, this leaves the keyboard's focus where it is.
export const enable = (button, on) => button.setAttribute("aria-disabled", !on);
export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

// Fills the blanks of a label or a notation, such as "{card}".
export const fill = (text, values) =>
  text.replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
