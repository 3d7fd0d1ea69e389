// Draws the timeline, and lets the reader zoom and hover. timeline_view.cpp has worked out what to draw.
// Names reach the page only as a canvas's text or as textContent.
"use strict";

/**
 * Times are in nanoseconds from the first event. `key` counts the legend's entries; `title` and `details`
 * count `texts`. In the page, a mark is the list of these values in this order.
 * @typedef {{start: number, duration: number, busy: number, count: number, depth: number, failed: number,
 *            key: number, title: number, details: number, predicted: number, waited: number}} Mark
 * @typedef {{name: string, busy: string, marks: Mark[]}} Row
 * @typedef {{span: number, texts: string[], rows: {name: string, busy: string, marks: number[][]}[],
 *            arrows: number[][]}} Data An arrow is a row and a time, for its tail and then for its head.
 */

const rowHeight = 24;
const barHeight = 18;
const axisHeight = 24;
const leastSpan = 20;

/**
 * @param {number} ns
 * @param {number} [step] The difference that the digits must show; by default, there are three.
 */
function timeText(ns, step) {
    const power = Math.min(3, Math.max(0, Math.floor(Math.log10(ns * 1.0005) / 3)));
    const value = ns / 1000 ** power;
    const digits = step ? Math.max(0, Math.ceil(3 * power - Math.log10(step) - 1e-9)) : 0;
    return `${step ? value.toFixed(digits) : Number(value.toPrecision(3))} ${["ns", "µs", "ms", "s"][power]}`;
}

/** @param {number[]} values @returns {Mark} */
function markOf([start, duration, busy, count, depth, failed, key, title, details, predicted, waited]) {
    return { start, duration, busy, count, depth, failed, key, title, details, predicted, waited };
}

class Timeline {
    /** @param {HTMLElement} frame */
    constructor(frame) {
        /** @type {Data} */
        const data = JSON.parse(frame.dataset.timeline || "");
        this.frame = frame;
        this.canvas = /** @type {HTMLCanvasElement} */ (frame.querySelector("canvas"));
        this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
        this.hover = /** @type {HTMLElement} */ (frame.querySelector(".hover"));
        this.output = /** @type {HTMLElement} */ (frame.querySelector("output"));
        this.texts = data.texts;
        this.arrows = data.arrows;
        /** @type {Row[]} */
        this.rows = data.rows.map(row => ({ ...row, marks: row.marks.map(markOf) }));
        this.span = Math.max(data.span, leastSpan);
        this.from = 0;
        this.shown = this.span;
        this.left = 0;
        this.width = 1;
        /** @type {{row: number, mark: Mark} | null} */
        this.hovered = null;
        /** @type {{from: number, to: number} | null} In pixels. */
        this.dragged = null;
        this.listen();
        this.draw();
    }

    /** @param {number} time */
    xOf(time) {
        return this.left + ((time - this.from) / this.shown) * this.width;
    }

    /** @param {number} x */
    timeAt(x) {
        return this.from + ((x - this.left) / this.width) * this.shown;
    }

    /** @param {string} name One of the style sheet's variables. */
    colour(name) {
        return getComputedStyle(this.frame).getPropertyValue(`--${name}`);
    }

    /** @param {number} from @param {number} shown */
    show(from, shown) {
        this.shown = Math.min(Math.max(shown, leastSpan), this.span);
        this.from = Math.min(Math.max(from, 0), this.span - this.shown);
        this.hovered = null;
        this.hover.hidden = true;
        this.draw();
    }

    /** @param {number} factor @param {number} [share] Of the width, where the time stays put. */
    zoom(factor, share = 0.5) {
        const shown = Math.min(Math.max(this.shown * factor, leastSpan), this.span);
        this.show(this.from + share * (this.shown - shown), shown);
    }

    listen() {
        const canvas = this.canvas;
        canvas.addEventListener("pointerdown", event => {
            canvas.setPointerCapture(event.pointerId);
            this.dragged = { from: event.offsetX, to: event.offsetX };
        });
        canvas.addEventListener("pointermove", event => {
            if (this.dragged) {
                this.dragged.to = event.offsetX;
            }
            this.pointAt(event.offsetX, this.dragged ? -1 : event.offsetY);
        });
        canvas.addEventListener("pointerup", event => {
            const ends = [this.dragged ? this.dragged.from : event.offsetX, event.offsetX];
            const [from, to] = [Math.min(...ends), Math.max(...ends)].map(x => Math.max(x, this.left));
            this.dragged = null;
            if (to - from > 4) {
                this.show(this.timeAt(from), this.timeAt(to) - this.timeAt(from));
            } else {
                this.pointAt(event.offsetX, event.offsetY);
            }
        });
        canvas.addEventListener("pointerleave", () => {
            this.dragged = null;
            this.pointAt(0, -1);
        });
        canvas.addEventListener("dblclick", () => this.zoom(Infinity));
        canvas.addEventListener("wheel", event => this.turnWheel(event), { passive: false });
        canvas.addEventListener("keydown", event => this.pressKey(event));
        for (const button of this.frame.querySelectorAll("button")) {
            button.addEventListener("click", () => this.zoom(Number(button.dataset.zoom)));
        }
        window.addEventListener("resize", () => this.draw());
        matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    }

    /**
     * The plain wheel is left to scroll the page.
     * @param {WheelEvent} event
     */
    turnWheel(event) {
        const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
        if (event.ctrlKey || event.metaKey) {
            event.preventDefault();
            this.zoom(Math.exp(event.deltaY / 250), Math.max(0, (event.offsetX - this.left) / this.width));
        } else if (sideways) {
            event.preventDefault();
            this.show(this.from + ((event.deltaX || event.deltaY) / this.width) * this.shown, this.shown);
        }
    }

    /** @param {KeyboardEvent} event */
    pressKey(event) {
        if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
            this.show(this.from + (event.key === "ArrowLeft" ? -0.2 : 0.2) * this.shown, this.shown);
        } else if (event.key === "+" || event.key === "-") {
            this.zoom(event.key === "+" ? 0.5 : 2);
        }
    }

    /**
     * Picks the innermost mark under the pointer, or else the nearest.
     * @param {number} x @param {number} y
     */
    pointAt(x, y) {
        const row = Math.floor((y - axisHeight) / rowHeight);
        let nearest = 3;
        this.hovered = null;
        for (const mark of x >= this.left && this.rows[row] ? this.rows[row].marks : []) {
            const distance = Math.max(this.xOf(mark.start) - x, x - this.xOf(mark.start + mark.duration), 0);
            if (distance <= nearest) {
                nearest = distance;
                this.hovered = { row, mark };
            }
        }
        this.hover.hidden = !this.hovered;
        if (this.hovered) {
            this.hover.textContent = this.describe(this.hovered.mark);
            this.hover.style.left = `${Math.min(x + 12, this.frame.clientWidth - this.hover.offsetWidth)}px`;
            this.hover.style.top = `${this.canvas.offsetTop + y + 18}px`;
        }
        this.draw();
    }

    /** @param {Mark} mark */
    describe(mark) {
        const start = `from ${timeText(mark.start, Math.max(mark.duration / 10, 1))}`;
        const lines = mark.count > 1
            ? [`${mark.count.toLocaleString("en")} events, mostly ${this.texts[mark.title]}`,
                `busy for ${timeText(mark.busy)} of ${timeText(mark.duration)}, ${start}`,
                mark.failed ? "a call among them failed" : ""]
            : [this.texts[mark.title],
                `took ${timeText(mark.duration)}, ${start}`,
                mark.predicted ? `predicted ${timeText(mark.predicted)}` : "",
                mark.waited ? `waited ${timeText(mark.waited)}` : "",
                this.texts[mark.details]];
        return lines.filter(line => line).join("\n");
    }

    draw() {
        const { canvas, pen } = this;
        const height = axisHeight + rowHeight * this.rows.length;
        canvas.style.height = `${height}px`;
        canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
        canvas.height = Math.round(height * devicePixelRatio);
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.font = "12px system-ui, sans-serif";
        pen.textBaseline = "middle";
        const widest = Math.max(...this.rows.map(row => pen.measureText(`${row.name}  ${row.busy}`).width));
        this.left = Math.round(Math.min(widest + 16, canvas.clientWidth * 0.35));
        this.width = Math.max(canvas.clientWidth - this.left - 1, 1);
        const [from, to] = [this.from, this.from + this.shown].map(time => timeText(time, Math.max(this.shown / 100, 1)));
        this.output.textContent = `${from} to ${to}`;

        this.drawFrame(height);
        pen.beginPath();
        pen.rect(this.left, 0, this.width + 1, height);
        pen.clip();
        const colours = Array.from(this.frame.querySelectorAll(".key i"), key => getComputedStyle(key).color);
        this.rows.forEach((row, index) => this.drawMarks(row.marks, this.bottomOf(index), colours));
        pen.strokeStyle = pen.fillStyle = this.colour("ink");
        if (this.hovered) {
            this.drawHovered(this.hovered.row, this.hovered.mark);
        }
        if (this.dragged) {
            pen.globalAlpha = 0.15;
            pen.fillRect(this.dragged.from, 0, this.dragged.to - this.dragged.from, height);
        }
    }

    /** @param {number} row */
    bottomOf(row) {
        return axisHeight + row * rowHeight + (rowHeight + barHeight) / 2;
    }

    /** @param {number} height */
    drawFrame(height) {
        const pen = this.pen;
        this.rows.forEach((row, index) => {
            const middle = this.bottomOf(index) - barHeight / 2;
            pen.fillStyle = this.colour("panel");
            pen.fillRect(this.left, middle - barHeight / 2, this.width, barHeight);
            const busyWidth = pen.measureText(row.busy).width;
            pen.fillStyle = this.colour("faint");
            pen.fillText(row.busy, this.left - 8 - busyWidth, middle);
            pen.fillStyle = this.colour("ink");
            pen.fillText(row.name, 0, middle, this.left - 14 - busyWidth);
        });
        const least = Math.max((this.shown / this.width) * 110, 1);
        const decade = 10 ** Math.floor(Math.log10(least));
        const step = decade * ([1, 2, 5].find(digit => digit * decade >= least) || 10);
        const first = Math.ceil(this.from / step);
        for (let tick = 0; tick * step <= this.shown; ++tick) {
            const time = (first + tick) * step;
            const x = Math.round(this.xOf(time));
            const text = time > 0 ? timeText(time, step) : "0";
            pen.fillStyle = this.colour("line");
            pen.fillRect(x, 4, 1, height);
            pen.fillStyle = this.colour("faint");
            if (x + 4 + pen.measureText(text).width < this.left + this.width) {
                pen.fillText(text, x + 4, axisHeight / 2);
            }
        }
    }

    /**
     * Marks that are narrower than a pixel share a column, as high as they fill it, so that a lane of short
     * events looks neither empty nor busier than it is.
     * @param {Mark[]} marks @param {number} bottom @param {string[]} colours
     */
    drawMarks(marks, bottom, colours) {
        const pen = this.pen;
        const pixel = this.shown / this.width;
        /** @type {Map<number, {busy: number, largest: Mark}>} */
        const columns = new Map();
        const visible = marks.filter(mark => mark.start + mark.duration >= this.from && mark.start <= this.from + this.shown);
        for (const mark of visible) {
            const [x, end] = this.endsOf(mark);
            if (mark.duration >= 2 * pixel) {
                const height = Math.max(((barHeight - 5 * mark.depth) * mark.busy) / mark.duration, 3);
                const gap = mark.count === 1 && end - x > 8 ? 1 : 0;
                if (mark.depth > 0) {
                    pen.clearRect(x, bottom - height - 1, end - x, 1);
                }
                pen.fillStyle = colours[mark.key];
                pen.fillRect(x, bottom - height, end - x - gap, height);
                if (end - x > 40 && mark.count === 1 && mark.depth === 0) {
                    this.drawName(mark, Math.max(x, this.left) + 4, end - 4, bottom - height / 2);
                }
            } else if (mark.depth === 0) {
                for (let place = Math.floor(x); place <= end; ++place) {
                    const column = columns.get(place) || { busy: 0, largest: mark };
                    const inside = Math.min(end, place + 1) - Math.max(x, place);
                    column.busy += mark.duration > 0 ? (inside * mark.busy) / mark.duration : 0;
                    column.largest = mark.busy > column.largest.busy ? mark : column.largest;
                    columns.set(place, column);
                }
            }
        }
        for (const [x, column] of columns) {
            const height = Math.max(Math.min(column.busy, 1) * barHeight, 3);
            pen.fillStyle = colours[column.largest.key];
            pen.fillRect(x, bottom - height, 1, height);
        }
        pen.fillStyle = this.colour("alarm");
        for (const [x, end] of visible.filter(mark => mark.failed).map(mark => this.endsOf(mark))) {
            pen.fillRect(x - 2, bottom - barHeight - 3, end - x + 4, 5);
        }
    }

    /**
     * Inside its bar, if it fits, in whichever of black and white stands out against that.
     * @param {Mark} mark @param {number} left @param {number} right @param {number} middle
     */
    drawName(mark, left, right, middle) {
        const pen = this.pen;
        const name = this.texts[mark.title].split(" · ")[0];
        if (pen.measureText(name).width <= right - left) {
            const [red, green, blue] = pen.fillStyle.toString().startsWith("#")
                ? [1, 3, 5].map(at => parseInt(pen.fillStyle.toString().slice(at, at + 2), 16) / 255)
                : (pen.fillStyle.toString().match(/[\d.]+/g) || []).map(Number);
            pen.fillStyle = 0.21 * red ** 2 + 0.72 * green ** 2 + 0.07 * blue ** 2 > 0.22 ? "#000" : "#fff";
            pen.fillText(name, left, middle + 1);
        }
    }

    /**
     * In pixels, and not far outside the canvas.
     * @param {Mark} mark
     */
    endsOf(mark) {
        return [Math.max(this.xOf(mark.start), 0), Math.min(this.xOf(mark.start + mark.duration), this.left + this.width + 9)];
    }

    /**
     * Outlines it, and joins it to the calls that it waited for or held up.
     * @param {number} row @param {Mark} mark
     */
    drawHovered(row, mark) {
        const pen = this.pen;
        const [x, end] = this.endsOf(mark);
        pen.lineWidth = 1.5;
        pen.strokeRect(x, this.bottomOf(row) - barHeight, Math.max(end - x, 1), barHeight);
        /** @type {(other: number, time: number) => boolean} */
        const touches = (other, time) => other === row && time >= mark.start && time < mark.start + Math.max(mark.duration, 1);
        for (const [fromRow, from, toRow, to] of this.arrows) {
            if (touches(fromRow, from) || touches(toRow, to)) {
                pen.beginPath();
                pen.moveTo(this.xOf(from), this.bottomOf(fromRow) - barHeight / 2);
                pen.lineTo(this.xOf(to), this.bottomOf(toRow) - barHeight / 2);
                pen.stroke();
                pen.fillRect(this.xOf(to) - 2.5, this.bottomOf(toRow) - barHeight / 2 - 2.5, 5, 5);
            }
        }
    }
}

for (const frame of document.querySelectorAll(".timeline")) {
    new Timeline(/** @type {HTMLElement} */ (frame));
}
