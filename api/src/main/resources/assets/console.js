// Small comforts for every page of the console. Sepia decides nothing here.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.form && event.detail > 1) {
    // A double click must not call a tool twice.
    event.preventDefault();
  } else if (button?.dataset.confirm && !confirm(button.dataset.confirm)) {
    event.preventDefault();
  }
  if (button?.hasAttribute("data-copy")) {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  }
  for (const menu of document.querySelectorAll(".menu[open]")) {
    menu.open = menu.contains(event.target);
  }
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && event.key === "Escape") {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// An app's initial lies under its icon, and shows when the icon cannot be loaded.
for (const icon of document.querySelectorAll(".app-icon img")) {
  icon.addEventListener("error", () => icon.remove());
  if (icon.complete && !icon.naturalWidth) {
    icon.remove();
  }
}

// A live log keeps its end, as the server does when it shows the page.
document.addEventListener("htmx:oobAfterSwap", () => {
  const log = document.getElementById("log");
  [...(log?.children ?? [])].slice(0, -2000).forEach((line) => line.remove());
});

// News that arrive once a button is pressed must not reload the page that is being left.
let leaving = false;
addEventListener("beforeunload", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));
document.addEventListener("htmx:beforeOnLoad", (event) => leaving && event.preventDefault());
