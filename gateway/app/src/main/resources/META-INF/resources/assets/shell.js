// The masthead. A classic script in the head, so that a chosen theme applies before the first paint.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = null;
  try {
    chosen = localStorage.getItem("stepgrad.theme");
  } catch {
    // Inside another site's frame, a browser may deny storage. The choice then lasts for one page.
  }

  function apply() {
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
    document.getElementById("theme")?.setAttribute("aria-pressed", root.dataset.theme === "dark");
    dispatchEvent(new Event("themechange"));
  }

  apply();
  system.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", () => {
    for (const link of document.querySelectorAll(".masthead nav a")) {
      if (`${location.pathname}/`.startsWith(`${link.pathname}/`)) link.setAttribute("aria-current", "page");
    }
    const toggle = document.getElementById("theme");
    toggle?.setAttribute("aria-pressed", root.dataset.theme === "dark");
    toggle?.addEventListener("click", () => {
      chosen = root.dataset.theme === "dark" ? "light" : "dark";
      apply();
      localStorage.setItem("stepgrad.theme", chosen);
    });
  });
})();
