// Searches every section of the book. It matches parts of words, so that "EnqueueRead" and "-54"
// are found as readily as "barrier".
"use strict";

function score(entry, words) {
    const [heading, text] = [entry.heading.toLowerCase(), entry.text.toLowerCase()];
    let total = 0;
    for (const word of words) {
        const points = 10 * heading.includes(word) + Math.min(text.split(word).length - 1, 6);
        if (points === 0) {
            return 0;
        }
        total += points;
    }
    // A whole phrase beats scattered words, and prose beats a bare name in the reference.
    const phrase = 5 * `${heading} ${text}`.includes(words.join(" "));
    return (total + phrase) * (entry.address.startsWith("kernels") || !text ? 0.5 : 1);
}

function resultLink(entry, word) {
    const link = document.createElement("a");
    link.href = entry.address;
    link.textContent = entry.page === entry.heading ? entry.page : `${entry.page} › ${entry.heading}`;
    const start = Math.max(0, entry.text.toLowerCase().indexOf(word) - 40);
    const excerpt = entry.text.slice(start, start + 140);
    link.appendChild(document.createElement("small")).textContent =
        start > 0 ? excerpt.replace(/^\S*/, "…") : excerpt;
    return link;
}

function showResults(box, results) {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    results.hidden = words.length === 0 || typeof searchIndex === "undefined";
    if (results.hidden) {
        return;
    }
    const links = searchIndex
        .map((entry) => ({ entry, points: score(entry, words) }))
        .filter(({ points }) => points > 0)
        .sort((a, b) => b.points - a.points)
        .slice(0, 20)
        .map(({ entry }) => resultLink(entry, words[0]));
    results.replaceChildren(...links);
    if (links.length === 0) {
        results.appendChild(document.createElement("p")).textContent = `Nothing holds “${box.value}”.`;
    }
}

function connectSearch(box, results) {
    const update = () => showResults(box, results);
    const loadIndex = () => {
        const script = document.head.appendChild(document.createElement("script"));
        script.addEventListener("load", update);
        script.src = "search-index.js";
    };
    box.addEventListener("focus", loadIndex, { once: true });
    box.addEventListener("input", update);
    box.parentElement.addEventListener("keydown", (event) => {
        const stops = [box, ...results.querySelectorAll("a")];
        const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (step) {
            event.preventDefault();
            stops[stops.indexOf(document.activeElement) + step]?.focus();
        } else if (event.key === "Enter" && event.target === box && !results.hidden) {
            stops[1]?.click();
        } else if (event.key === "Escape") {
            box.focus();
            results.hidden = true;
        }
    });
    document.addEventListener("click", (event) => {
        event.target === box ? update() : (results.hidden = true);
    });
    document.addEventListener("keydown", (event) => {
        if (event.key === "/" && !event.target.matches("input")) {
            event.preventDefault();
            box.focus();
        }
    });
}

connectSearch(document.getElementById("search-box"), document.getElementById("search-results"));
