// Offers subjects as the reviewer types. Enter takes the marked one.
const field = document.querySelector("[role=combobox]");
const list = document.querySelector("[role=listbox]");
let latest = Promise.resolve();

const marked = () => list.querySelector("[aria-selected=true]");

function mark(option) {
  if (!option) return;
  marked()?.removeAttribute("aria-selected");
  option.ariaSelected = "true";
  field.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function show(html) {
  list.innerHTML = html; // drawn and escaped by the server
  field.ariaExpanded = String(list.children.length > 0);
  mark(list.firstElementChild);
}

async function offer(text) {
  const query = new URLSearchParams({ text, scheme: field.form.elements.scheme.value });
  const response = await fetch(`/subjects?${query}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (text === field.value) show(html);
}

function choose(option) {
  if (option) field.value = option.dataset.subject;
  field.form.requestSubmit();
}

field.addEventListener("input", () => (latest = offer(field.value)));
field.addEventListener("blur", () => show(""));
field.addEventListener("keydown", async (event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  await latest;
  if (event.key === "Enter") choose(marked());
  else mark(event.key === "ArrowDown" ? marked()?.nextElementSibling : marked()?.previousElementSibling);
});
list.addEventListener("mousedown", (event) => {
  event.preventDefault(); // the field keeps its focus, and so the list stays
  const option = event.target.closest("[role=option]");
  if (option) choose(option);
});
