// Keeps the zoom from one document to the next, and brings the first search hit into view.
const viewer = document.querySelector(".viewer");
const leaves = document.querySelector("#leaves");
const zooms = ["width", "page", "close"];

viewer.dataset.zoom = sessionStorage.zoom ?? zooms[0];
document.querySelector("#zoom")?.addEventListener("click", () => {
  sessionStorage.zoom = viewer.dataset.zoom = zooms[(zooms.indexOf(viewer.dataset.zoom) + 1) % zooms.length];
  leaves.scrollLeft = (leaves.scrollWidth - leaves.clientWidth) / 2;
  leaves.focus({ preventScroll: true }); // so that the arrows move the page sideways too
});

const hit = (document.getElementById(location.hash.slice(1)) ?? leaves).querySelector("rect.hit, mark.hit");
addEventListener("load", () => hit?.scrollIntoView({ block: "nearest", inline: "nearest" }));
