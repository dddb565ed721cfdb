// Draws results as a picture that reads on a phone. The app may be running where Python can draw none.

const WIDTH = 1080;
const EDGE = 56;
const RIGHT = WIDTH - EDGE;
const MOST_ROWS = 120; // A taller canvas comes out blank on an iPad.

/**
 * @typedef {[rank: number | null, name: string, figure: string, moved: number | string]} Row
 * @typedef {{name: string, club: string, title: string, details: string, heading: string, top: number,
 *   unranked: string, rows: Row[], news: [string, string][]}} Results
 */

/** @param {CanvasRenderingContext2D} pen @param {Results} results @returns {number} the height that it took */
function draw(pen, results) {
  const style = getComputedStyle(document.body);
  const color = (name) => (pen.fillStyle = style.getPropertyValue(`--${name}`));
  const font = (size, bold) => (pen.font = `${bold ? 700 : 400} ${size}px ${style.fontFamily}`);
  const box = (name, ...[x, y, width, height]) => color(name) && pen.fillRect(x, y, width, height);
  let y = 0;

  /** Writes from `y` down, in as many lines as it takes. */
  function write(text, size, { bold = false, ink = "ink", x = EDGE, width = RIGHT - x } = {}) {
    font(size, bold);
    color(ink);
    const lines = [];
    // A line breaks between two partners before it breaks inside a name.
    const people = text.replace(/ & /g, " &\n").split("\n");
    const fit = people.every((person) => pen.measureText(person).width <= width);
    for (const word of fit ? people : text.split(" ")) {
      const longer = `${lines[lines.length - 1]} ${word}`;
      if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const line of lines) pen.fillText(line, x, (y += size * 1.2) - size * 0.25, width);
  }

  /** @returns {number} where the text begins */
  function place(text, size, ink, right, baseline, share = 1) {
    font(size, true);
    color(ink);
    const left = right - pen.measureText(text).width * share;
    pen.fillText(text, left, baseline);
    return left;
  }

  box("accent", 0, 0, WIDTH, pen.canvas.height);
  y += 44;
  write(results.club, 44, { bold: true, ink: "card" });
  write(results.title, 66, { bold: true, ink: "card" });
  write(results.details, 40, { ink: "card" });
  box("paper", 0, (y += 40), WIDTH, pen.canvas.height);
  place(results.heading, 36, "quiet", RIGHT, (y += 60));
  y += 14;

  const rows = results.rows.slice(0, MOST_ROWS);
  font(62, true);
  const figures = RIGHT - Math.max(...rows.map((row) => pen.measureText(row[2]).width)) - 24;
  const names = figures - (rows.some((row) => row[3]) ? 110 : 0);
  rows.forEach(([rank, name, figure, moved], at) => {
    if (!rank && (at === 0 || rows[at - 1][0])) {
      y += 30;
      write(results.unranked, 40, { bold: true, ink: "quiet" });
      y += 10;
    }
    const top = at < results.top;
    const size = top ? 62 : 48;
    box("line", EDGE, y, RIGHT - EDGE, 3);
    const baseline = (y += size * 0.3) + size * 0.95;
    if (top) {
      color("accent");
      pen.beginPath();
      pen.arc(EDGE + 40, baseline - 21, 40, 0, 2 * Math.PI);
      pen.fill();
    }
    place(String(rank ?? ""), size, top ? "card" : "ink", EDGE + 40, baseline, 0.5);
    place(figure, size, "ink", RIGHT, baseline);
    const left = moved && place(String(Math.abs(Number(moved)) || moved), 36, "quiet", figures, baseline);
    if (moved && typeof moved === "number") {
      const [base, tip] = moved > 0 ? [0, 24] : [24, 0];
      pen.fill(new Path2D(`M${left - 34} ${baseline - base}h28l-14 ${base - tip}z`));
    }
    write(name, size, { bold: top, x: EDGE + 104, width: names - EDGE - 104 });
    y += size * 0.3;
  });
  if (results.rows.length > MOST_ROWS) write(`and ${results.rows.length - MOST_ROWS} more`, 40);
  box("accent", EDGE, y, RIGHT - EDGE, 6);
  for (const [label, words] of results.news) {
    y += 30;
    if (label) write(label, 38, { ink: "quiet" });
    write(words, 50, { bold: true, ink: "accent" });
  }
  return y + EDGE;
}

/** @param {Results} results @returns {Promise<File | null>} */
export async function picture(results) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH });
  const pen = canvas.getContext("2d");
  // The first drawing only measures. Setting the height wipes it.
  canvas.height = draw(pen, results);
  draw(pen, results);
  const content = await new Promise((done) => canvas.toBlob(done));
  const name = results.name.replace(/[\\/:*?"<>|\s]+/g, " ").trim();
  return content && new File([content], `${name}.png`, { type: "image/png" });
}
