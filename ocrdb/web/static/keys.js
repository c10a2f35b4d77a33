// Keys press the control whose data-key names them, so the templates alone say what a key does.
// j and k move a cursor over the elements marked data-item; a control inside one needs the cursor on it.

document.querySelector(".facets.scroll [aria-current]")?.scrollIntoView({ block: "nearest" });
document.querySelector(`[data-item][id="${CSS.escape(location.hash.slice(1))}"]`)?.classList.add("current");

let turn = Promise.resolve();
let request = Promise.resolve();
let prefix = "";

// Keys typed while a request is under way wait for it, and then act in order on the new page.
export function waitFor(promise) {
  request = promise;
}

export function inTurn(action) {
  turn = turn.then(() => request).then(action).catch(console.error);
}

export function moveCursorTo(item) {
  document.querySelector("[data-item].current")?.classList.remove("current");
  item.classList.add("current");
  item.dispatchEvent(new Event("cursor", { bubbles: true }));
}

function moveCursor(step) {
  const items = [...document.querySelectorAll("[data-item]")];
  const item = items[items.findIndex((each) => each.classList.contains("current")) + step];
  if (!item) return;
  moveCursorTo(item);
  item.scrollIntoView({ block: "nearest" });
  if (item.matches("a")) item.focus();
}

function controlFor(key) {
  const named = `[data-key="${CSS.escape(key)}"]`;
  return document.querySelector(`.current [data-item-key="${CSS.escape(key)}"]`) ?? document.querySelector(named);
}

function inField(event) {
  const field = event.target;
  if (event.key === "Escape") {
    if ("once" in field.dataset) field.form.reset();
    field.blur();
  } else if (event.key === "Enter" && field.matches("textarea") && !event.isComposing) {
    if (!("once" in field.dataset || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    field.form.requestSubmit();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return;
  if (event.target.matches("textarea, input:not([type=radio])")) return inField(event);
  const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (modified || (event.key === "Enter" && event.target.matches("a, button, summary, input"))) return;
  const key = prefix + event.key;
  prefix = key === "g" ? "g " : "";
  if (key === "j" || key === "k") return inTurn(() => moveCursor(key === "j" ? 1 : -1));
  if (event.repeat) return; // a key held down must not decide document after document
  const control = controlFor(key);
  if (control) event.preventDefault();
  if (control?.matches("textarea, input:not([type=radio])")) {
    control.focus(); // at once, or the next letters would be taken for commands
    control.select();
  } else {
    inTurn(() => controlFor(key)?.click());
  }
});
