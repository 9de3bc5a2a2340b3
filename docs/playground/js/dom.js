// Building elements. Strings become text nodes, so that nothing given is ever read as markup.

export const part = (name) => document.getElementById(`pg-${name}`);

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

// Unlike `disabled`, this leaves the keyboard's focus where it is.
export const enable = (button, on) => button.setAttribute("aria-disabled", !on);
export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";
