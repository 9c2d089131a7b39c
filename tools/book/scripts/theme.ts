// Light or dark, for the book and the playground. Both work where the browser blocks storage.
const system = matchMedia("(prefers-color-scheme: dark)");
let isDark = system.matches;

/** Present if the reader wants the opposite of the system's choice. */
const key = () =>
  system.matches ? "prefers-light-mode-in-dark-mode" : "prefers-dark-mode-in-light-mode";

/** The reference's style sheet follows the system unless one of these classes is set. */
function show(dark: boolean) {
  document.documentElement.classList.toggle("dark-mode", dark);
  document.documentElement.classList.toggle("light-mode", !dark);
}

function follow() {
  let opposite = false;
  try {
    opposite = localStorage.getItem(key()) !== null;
  } catch {
    // The browser blocks storage, so the system decides.
  }
  show((isDark = system.matches !== opposite));
}

function toggle() {
  show((isDark = !isDark));
  try {
    if (isDark === system.matches) {
      localStorage.removeItem(key());
    } else {
      localStorage.setItem(key(), "true");
    }
  } catch {
    // The choice lasts until the page is left.
  }
}

follow();
system.addEventListener("change", follow);
addEventListener("storage", follow);
addEventListener("pageshow", follow);
addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme")?.addEventListener("click", toggle);
});
// Browsers print no backgrounds, so the dark theme's text would be pale grey on white paper.
addEventListener("beforeprint", () => {
  show(false);
});
addEventListener("afterprint", () => {
  show(isDark);
});

export {};
