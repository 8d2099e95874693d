const filters = document.querySelector(".filters");
const claims = [...document.querySelectorAll(".claim")];
const nodes = [...document.querySelectorAll(".node")];
const anchorOf = (link) => link.getAttribute("href").slice(1);

function applyFilters() {
  const wanted = [...new FormData(filters)].filter(([, value]) => value);
  for (const claim of claims) claim.hidden = wanted.some(([name, value]) => claim.dataset[name] !== value);
  for (const node of nodes) node.classList.toggle("dimmed", document.getElementById(anchorOf(node)).hidden);
  filters.querySelector("output").value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} claims`;
}

function reveal(anchor) {
  const target = document.getElementById(anchor);
  const claim = target?.closest(".claim");
  if (!claim) return;
  if (claim.hidden) {
    filters.reset();
    applyFilters();
  }
  claim.open = true;
  target.scrollIntoView();
}

filters.addEventListener("change", applyFilters);
addEventListener("hashchange", () => reveal(location.hash.slice(1)));
// A second click on the same link changes no hash.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (link) reveal(anchorOf(link));
});
for (const node of nodes) {
  for (const type of ["mouseenter", "mouseleave", "focus", "blur"]) {
    node.addEventListener(type, () => {
      const entering = type === "mouseenter" || type === "focus";
      for (const edge of node.closest("svg").querySelectorAll(".edge")) {
        edge.classList.toggle("lit", entering && edge.dataset.ends.split(" ").includes(anchorOf(node)));
      }
    });
  }
}
applyFilters();
reveal(location.hash.slice(1));
