// Light or dark. The choice is kept under the keys of the book's theme, so each follows the other.
const system = matchMedia("(prefers-color-scheme: dark)");

/** Present if the reader wants the opposite of the system's choice. */
const key = () =>
  system.matches ? "prefers-light-mode-in-dark-mode" : "prefers-dark-mode-in-light-mode";

function follow() {
  let opposite = false;
  try {
    opposite = localStorage.getItem(key()) !== null;
  } catch {
    // The browser blocks storage, so the system decides.
  }
  document.documentElement.classList.toggle("dark-mode", system.matches !== opposite);
}

function toggle() {
  const dark = document.documentElement.classList.toggle("dark-mode");
  try {
    if (dark === system.matches) {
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

export {};
