// Runs before the first paint, and is written so that the oldest browser can read it.
(function () {
  var root = document.documentElement;

  // A dark page must never flash white. core/settings.js takes over.
  var theme = "auto";
  try {
    theme = JSON.parse(localStorage.getItem("merels.theme") || '"auto"');
  } catch (closed) {
    // Storage is closed to us: follow the system.
  }
  var dark =
    theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  root.setAttribute("data-theme", dark ? "dark" : "light");

  // The newest things that our sheets and scripts cannot do without.
  var needs = ["selector(:has(a))", "(color: color-mix(in srgb, red, red))", "(width: 1cqw)"];
  var able = window.CSS && CSS.supports(needs.join(" and ")) && "findLast" in Array.prototype;
  able = able && "DecompressionStream" in window;
  if (!able) root.setAttribute("data-outdated", "");

  // Each version has its files in a folder of its own, and the icon's address names ours.
  var icon = String(document.querySelectorAll("link[rel=icon]")[0].getAttribute("href"));
  function reloadIfReplaced() {
    return fetch(location.pathname, { cache: "reload" })
      .then(function (response) {
        return response.text();
      })
      .then(function (page) {
        if (page.includes(icon) || !page.includes("/assets/icon.svg")) return;
        location.reload();
        return new Promise(function () {});
      })
      .catch(function () {});
  }
  /** @type {any} */ (window).reloadIfReplaced = reloadIfReplaced;
  addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLScriptElement) reloadIfReplaced();
    },
    true
  );
})();
