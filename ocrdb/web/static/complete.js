// Offers subjects as the reviewer types. Enter takes the marked one.
import { inTurn } from "./keys.js";

const field = document.querySelector("[role=combobox]");
const list = document.querySelector("[role=listbox]");
let latest = Promise.resolve([]);
let listed = latest;

const marked = () => list.querySelector("[aria-selected=true]");

function mark(option) {
  if (!option) return;
  marked()?.removeAttribute("aria-selected");
  option.ariaSelected = "true";
  field.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function show(options) {
  list.replaceChildren(...options);
  field.ariaExpanded = String(options.length > 0);
  mark(options[0]);
}

async function optionsFor(text) {
  const query = new URLSearchParams({ text, scheme: field.form.elements.scheme.value });
  const response = await fetch(`/subjects?${query}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  return [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("[role=option]")];
}

// A quick typist presses Enter before the list for the last letter has come, and means its first option.
function choose(option) {
  const [options, typed] = [latest, field.value];
  if (!typed.trim()) return;
  field.value = "";
  field.blur();
  inTurn(async () => {
    const subject = (option ?? (await options)[0])?.dataset.subject ?? typed;
    const typedSince = field.value;
    field.value = subject;
    field.form.requestSubmit();
    field.value = typedSince;
  });
}

field.addEventListener("input", async () => {
  const asked = (latest = optionsFor(field.value));
  const options = await asked;
  if (asked !== latest || document.activeElement !== field) return;
  listed = asked;
  show(options);
});
field.addEventListener("blur", () => show([]));
field.addEventListener("keydown", (event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") choose(listed === latest ? marked() : null);
  else mark(event.key === "ArrowDown" ? marked()?.nextElementSibling : marked()?.previousElementSibling);
});
list.addEventListener("mousedown", (event) => {
  event.preventDefault(); // the field keeps its focus, and so the list stays
  const option = event.target.closest("[role=option]");
  if (option) choose(option);
});
