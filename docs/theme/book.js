// The frame around a page: the contents, copy buttons, and wide tables.
"use strict";

function markCurrentPage(sidebar) {
    const linkTo = (url) => {
        const address = url.pathname.split("/").pop() || "index.html";
        return [...sidebar.querySelectorAll("a")].find((a) => a.getAttribute("href") === address);
    };
    const link = linkTo(location);
    if (!link) {
        const lesson = document.querySelector("[rel=up]"); // An exercise counts as part of it.
        linkTo(lesson ?? location)?.setAttribute("aria-current", "true");
        return;
    }
    link.setAttribute("aria-current", "page");
    const sections = document.createElement("ul");
    for (const heading of document.querySelectorAll("article h2")) {
        const entry = document.createElement("a");
        entry.href = `#${heading.id}`;
        entry.textContent = heading.textContent;
        sections.appendChild(document.createElement("li")).append(entry);
    }
    link.after(sections);
}

// A hidden sidebar cannot be scrolled, so a phone does this each time the menu opens.
function scrollToCurrentPage(sidebar) {
    const link = sidebar.querySelector("[aria-current]");
    sidebar.scrollTop = link ? link.offsetTop - sidebar.clientHeight / 3 : 0;
}

function connectMenu(button, sidebar) {
    const show = (open) => {
        sidebar.classList.toggle("open", open);
        button.setAttribute("aria-expanded", open);
        if (open) {
            scrollToCurrentPage(sidebar);
        }
    };
    document.addEventListener("click", (event) => {
        show(button.contains(event.target) && !sidebar.classList.contains("open"));
    });
    document.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
}

// From a transcript, only the commands are worth pasting.
function addCopyButton(listing) {
    const commands = [...listing.querySelectorAll(".command")];
    const parts = commands.length ? commands : [listing.querySelector("pre:not(.numbers)")];
    const button = listing.appendChild(document.createElement("button"));
    button.className = "copy";
    button.textContent = "Copy";
    button.addEventListener("click", async () => {
        const text = parts.map((part) => part.textContent).join("\n");
        const copying = navigator.clipboard.writeText(text);
        button.textContent = await copying.then(() => "Copied", () => "Not allowed");
        setTimeout(() => (button.textContent = "Copy"), 1500);
    });
}

// A table of prose that is too wide shows each row as a paragraph. One of numbers scrolls instead.
function stackIfTooWide(frame) {
    const labels = [...frame.querySelectorAll("thead th")];
    if (labels.filter((label) => label.style.textAlign === "right").length > 1) {
        return;
    }
    for (const cell of frame.querySelectorAll("td")) {
        cell.dataset.label = labels[cell.cellIndex].textContent;
    }
    const fit = () => {
        frame.classList.remove("stacked");
        frame.classList.toggle("stacked", frame.scrollWidth > frame.clientWidth);
    };
    window.addEventListener("resize", fit);
    fit();
}

document.querySelectorAll("article .table").forEach(stackIfTooWide);
markCurrentPage(document.getElementById("sidebar"));
scrollToCurrentPage(document.getElementById("sidebar"));
connectMenu(document.getElementById("menu"), document.getElementById("sidebar"));
if (navigator.clipboard) {
    document.querySelectorAll(".listing").forEach(addCopyButton);
}
