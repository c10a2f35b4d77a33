// Keeps the zoom from one document to the next, and brings the first search hit into view.
const viewer = document.querySelector(".viewer");
const zooms = ["width", "page", "close"];

viewer.dataset.zoom = sessionStorage.zoom ?? zooms[0];
document.querySelector("#zoom")?.addEventListener("click", (event) => {
  sessionStorage.zoom = viewer.dataset.zoom = zooms[(zooms.indexOf(viewer.dataset.zoom) + 1) % zooms.length];
  if (event.detail) event.currentTarget.blur(); // after a mouse click, Enter still accepts
});

const leaves = document.getElementById(location.hash.slice(1)) ?? viewer;
const hit = leaves.querySelector("rect.hit, mark.hit");
addEventListener("load", () => hit?.scrollIntoView({ block: "nearest", inline: "nearest" }));
