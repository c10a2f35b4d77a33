// Sends a document's forms without leaving the page, and swaps in the parts that the server draws anew.
import { inTurn, moveCursorTo, waitFor } from "./keys.js";

const toast = document.querySelector("#toast");
let toastTimer;

function say(message, bad) {
  toast.textContent = message;
  toast.classList.toggle("bad", bad);
  clearTimeout(toastTimer);
  if (!bad) toastTimer = setTimeout(() => (toast.textContent = ""), 3000);
}

function showEvidence() {
  const subject = document.querySelector("[data-item].current")?.dataset.item;
  for (const mark of document.querySelectorAll("[data-subjects]")) {
    mark.classList.toggle("shown", mark.dataset.subjects.split(" ").includes(subject));
  }
}

function swapIn(fresh) {
  const current = document.querySelector("[data-item].current")?.dataset.item;
  for (const part of fresh.querySelectorAll("[data-part]")) {
    const old = document.getElementById(part.id);
    if (!old?.matches(".changed, :has(textarea:focus)")) old?.replaceWith(part);
  }
  const item = document.querySelector(`[data-item="${current}"]`);
  if (item) moveCursorTo(item);
  showEvidence();
}

async function send(address, body) {
  document.body.ariaBusy = "true";
  try {
    const response = await fetch(address, { method: "POST", body });
    const text = await response.text();
    const fresh = new DOMParser().parseFromString(text, "text/html");
    if (!response.ok) {
      const reason = fresh.querySelector("[role=alert], h1")?.textContent ?? text;
      return say(`Not stored. ${reason}`, true);
    }
    const undone = address === "/undo";
    const action = (undone ? document : fresh).querySelector("#undo button")?.title;
    const message = `${undone ? "Undone" : "Stored"}: ${action}`;
    if (new URL(response.url).pathname !== location.pathname) {
      sessionStorage.message = message;
      location.assign(response.url);
      return new Promise(() => {}); // waiting keys were meant for this document, not the next
    }
    swapIn(fresh);
    say(message, false);
  } catch {
    say("Not stored: the server does not answer.", true);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-decision]")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const start = () => waitFor(send(form.getAttribute("action"), body).finally(() => (document.body.ariaBusy = null)));
  form.classList.remove("changed");
  if (form.contains(document.activeElement) && !form.matches(".adding")) document.activeElement.blur();
  if (document.body.ariaBusy) inTurn(start);
  else start();
});

document.addEventListener("click", (event) => {
  const item = event.target.closest("[data-item]");
  if (item) moveCursorTo(item);
});
document.addEventListener("input", (event) => event.target.closest(".editable")?.classList.add("changed"));
document.addEventListener("reset", (event) => event.target.classList.remove("changed"));
document.addEventListener("cursor", showEvidence);
addEventListener("pageshow", (event) => event.persisted && location.reload());
say(sessionStorage.message ?? "", false);
delete sessionStorage.message;
