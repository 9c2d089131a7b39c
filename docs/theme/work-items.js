// The page to play with: a range of work-items laid over an array, and the ids of any one of them.
"use strict";

const LARGEST_SIDE = { 1: 256, 2: 32 };
const FIELDS = { data: "Data size", local: "Local size", global: "Global size" };
const STARTS = {
    1: { data: [21], local: [8], global: [24] },
    2: { data: [10, 6], local: [4, 4], global: [12, 8] },
};

// Why this range cannot be drawn or launched, or null if it can.
function refusal(range) {
    const largest = LARGEST_SIDE[range.data.length];
    const sizes = Object.values(range).flat();
    if (!sizes.every((size) => Number.isInteger(size) && size >= 1 && size <= largest)) {
        return `Each size must be a whole number from 1 to ${largest}, to fit on this page.`;
    }
    const d = range.global.findIndex((size, i) => size % range.local[i] !== 0);
    return d < 0 ? null : `The launch fails with CL_INVALID_WORK_GROUP_SIZE: the global size ` +
        `${range.global[d]} is not a multiple of the local size ${range.local[d]}. ` +
        "Tick the box to round it up.";
}

// What the work-item with these global ids knows, and the element that it touches, if any.
function workItem(range, global) {
    const inside = global.every((id, d) => id < range.data[d]);
    return {
        global,
        local: global.map((id, d) => id % range.local[d]),
        group: global.map((id, d) => Math.floor(id / range.local[d])),
        element: inside ? (global[1] ?? 0) * range.data[0] + global[0] : null,
    };
}

function summary(range) {
    const product = (sizes) => sizes.reduce((a, b) => a * b);
    const items = product(range.global);
    const busy = product(range.global.map((size, d) => Math.min(size, range.data[d])));
    const missed = product(range.data) - busy;
    return `Work-items: ${items}. Work-groups: ${items / product(range.local)}. ` +
        `Padding items: ${items - busy}.` +
        (missed ? ` The range is too small. Elements never computed: ${missed}.` : "");
}

function explanation(range, { global: [x, y], element }) {
    if (element === null) {
        const test = y === undefined ? `${x} < ${range.data[0]}`
            : `${x} < ${range.data[0]} && ${y} < ${range.data[1]}`;
        return `Padding: the bounds check ${test} is false, so it touches nothing.`;
    }
    return `It touches element ${y === undefined ? "" : `${y} * ${range.data[0]} + ${x} = `}${element}.`;
}

class RangePicture {
    constructor(root) {
        const tries = root.querySelector("ol");
        // Without autocomplete, a browser that goes back leaves the form alone; restore() fills it.
        root.innerHTML = `
            <div class="tries" aria-live="polite"><button type="button">Next</button></div>
            <form autocomplete="off">
              <fieldset>
                <legend>Dimensions</legend>
                <label><input type="radio" name="dimensions" value="1"> 1D</label>
                <label><input type="radio" name="dimensions" value="2" checked> 2D</label>
              </fieldset>
              ${Object.entries(FIELDS).map(([name, label]) => `
                <fieldset>
                  <legend>${label}</legend>
                  <input type="number" min="1" name="${name}0" aria-label="${label}, dimension 0">
                  <input type="number" min="1" name="${name}1" aria-label="${label}, dimension 1">
                </fieldset>`).join("")}
              <label class="whole"><input type="checkbox" name="round" checked>
                Round the global size up from the data size</label>
            </form>
            <p class="summary" role="status"></p>
            <div class="view">
              <div class="range" tabindex="0" role="application"
                   aria-label="The work-items. The arrow keys move between them."></div>
              <div class="readout" aria-live="polite" aria-atomic="true"></div>
            </div>`;
        this.find = (selector) => root.querySelector(selector);
        this.inputs = this.find("form").elements;
        this.find("form").addEventListener("input", (event) => this.edit(event.target.name));
        this.find(".range").addEventListener("keydown", (event) => this.move(event));
        this.find(".tries").prepend(tries);
        this.find(".tries button").addEventListener("click", () => this.startTry(this.try + 1));
        window.addEventListener("hashchange", () => this.save());
        this.restore(history.state ?? { range: STARTS[2], round: true, try: 0 });
    }

    restore(state) {
        this.fill(state.range, state.round);
        this.edit("");
        this.showTry(state.try);
    }

    save() {
        history.replaceState({ range: this.range, round: this.inputs.round.checked, try: this.try }, "");
    }

    // One at a time, so that it fits on a screen with the form and the grid.
    showTry(index) {
        const tries = this.find(".tries ol").children;
        this.try = index % tries.length;
        [...tries].forEach((item, i) => {
            item.dataset.label = `Try ${i + 1} of ${tries.length}.`;
            item.ariaCurrent = i === this.try ? "step" : null;
        });
        this.save();
    }

    // Each starts from fresh sizes, whatever the one before has left. The page marks those in 1D.
    startTry(index) {
        this.showTry(index);
        const mark = this.find(".tries [aria-current] [data-dimensions]");
        this.fill(STARTS[mark?.dataset.dimensions ?? 2], true);
        this.edit("");
    }

    edit(name) {
        const dimensions = Number(this.inputs.dimensions.value);
        if (name === "dimensions") {
            this.fill(STARTS[dimensions], true);
        } else if (name.startsWith("global")) {
            this.inputs.round.checked = false;
        }
        const read = (field) =>
            Array.from({ length: dimensions }, (_, d) => this.inputs[field + d].valueAsNumber);
        this.range = { data: read("data"), local: read("local"), global: read("global") };
        if (this.inputs.round.checked) {
            const { data, local } = this.range;
            this.range.global = data.map((size, d) => Math.ceil(size / local[d]) * local[d] || 0);
            this.range.global.forEach((size, d) => (this.inputs[`global${d}`].value = size));
        }
        this.draw();
        this.save();
    }

    fill(range, round) {
        const dimensions = range.data.length;
        this.inputs.dimensions.value = dimensions;
        this.inputs.round.checked = round;
        for (const [field, sizes] of Object.entries(range)) {
            this.inputs[`${field}0`].valueAsNumber = sizes[0];
            this.inputs[`${field}1`].valueAsNumber = sizes[1] ?? 1;
            this.inputs[`${field}1`].hidden = dimensions === 1;
        }
        this.chosen = dimensions === 1 ? [10] : [5, 2];
    }

    draw() {
        const problem = refusal(this.range);
        this.find(".summary").textContent = problem ?? summary(this.range);
        this.find(".summary").classList.toggle("problem", problem !== null);
        this.find(".view").hidden = problem !== null;
        if (problem) {
            return;
        }
        const { global, local } = this.range;
        const grid = this.find(".range");
        grid.classList.toggle("one-row", global.length === 1);
        grid.style.setProperty("--groups", global[0] / local[0]);
        grid.style.setProperty("--items", local[0]);
        const groups = new Map();
        for (let y = 0; y < (global[1] ?? 1); ++y) {
            for (let x = 0; x < global[0]; ++x) {
                this.addCell(groups, workItem(this.range, [x, y].slice(0, global.length)));
            }
        }
        grid.replaceChildren(...groups.values());
        this.choose(this.chosen);
    }

    addCell(groups, item) {
        const key = item.group.join();
        if (!groups.has(key)) {
            groups.set(key, document.createElement("div"));
            groups.get(key).className = (item.group[0] + (item.group[1] ?? 0)) % 2 ? "odd" : "even";
        }
        const cell = groups.get(key).appendChild(document.createElement("span"));
        cell.dataset.id = item.global.join();
        cell.textContent = item.element;
        cell.className = "whole"; // For numbers.js.
        cell.classList.toggle("padding", item.element === null);
        cell.addEventListener("pointermove", () => this.choose(item.global));
        cell.addEventListener("click", () => this.choose(item.global));
    }

    move(event) {
        const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
                        Home: [-Infinity, -Infinity], End: [Infinity, Infinity] };
        if (event.key in steps) {
            event.preventDefault();
            this.choose(this.chosen.map((id, d) => id + steps[event.key][d]));
            this.find(".chosen").scrollIntoView({ block: "nearest", inline: "nearest" });
        }
    }

    choose(ids) {
        this.chosen = ids.map((id, d) => Math.max(0, Math.min(id, this.range.global[d] - 1)));
        const cell = this.find(`[data-id="${this.chosen.join()}"]`);
        if (cell.classList.contains("chosen")) {
            return;
        }
        this.find(".chosen")?.classList.remove("chosen");
        cell.classList.add("chosen");
        const item = workItem(this.range, this.chosen);
        const row = (name, values) => `<tr><th>${name}</th><td>${values.join("</td><td>")}</td></tr>`;
        this.find(".readout").innerHTML = `
            <table>
              ${row("Dimension d", item.global.map((_, d) => d))}
              ${["global", "local", "group"].map((kind) =>
                  row(`<code>get_${kind}_id(d)</code>`, item[kind])).join("")}
            </table>
            <p></p>`;
        this.find(".readout p").textContent = explanation(this.range, item);
    }
}

document.querySelectorAll("#work-items").forEach((root) => new RangePicture(root));
