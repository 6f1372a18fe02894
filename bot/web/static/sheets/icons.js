// The pictures beside a sheet's entries: a line drawing on a 24×24 grid, or a level's face.

import { el } from "../common/dom.js";

const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("drawing"));

/** @type {(x: number, y: number, radius: number) => string} */
const ring = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {Record<string, [colour: string, path: string]>} */
const DRAWINGS = {
  resume: ["mint", "M8 5l11 7-11 7z"],
  today: ["gold", "M2 16h20M6 20h12M7 16a5 5 0 0 1 10 0M12 4v3M4 8l2 2M20 8l-2 2"],
  someone: [
    "blue",
    `${ring(9, 8, 3.5)}M2.5 20a6.5 6 0 0 1 13 0M16 5a3.5 3.5 0 0 1 0 6M18 14.5q3.5 1.5 3.5 5.5`,
  ],
  events: ["pink", "M5 21V3M5 4h14l-4 4.5 4 4.5H5"],
  hunt: ["mint", `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`],
  raid: ["ember", "M12 2q1 4 4.5 7t2.5 6a7 7 0 0 1-14 0q0-3 3-5 0 3 2 3 1-5 2-11z"],
  arena: ["blue", "M4 4l16 16M20 4L4 20M13 18l5-5M11 18l-5-5M4 4h3M20 4h-3"],
  tournament: ["gold", "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4.5 5M17 6h4q0 5-4.5 5M12 15v5M8 20h8"],
  find: ["mint", `${ring(10.5, 10.5, 6.5)}M15.5 15.5L21 21`],
  link: ["gold", "M3 6h18v12H3zM3 7l9 7 9-7"],
  world: ["pink", `${ring(12, 12, 9)}M3 12h18M12 3q-7 9 0 18M12 3q7 9 0 18`],
  phone: ["orange", "M7 3h10v18H7zM11 18h2"],
  profile: ["foam", `${ring(12, 15, 5)}M9 11L6 3h12l-3 8`],
  games: ["foam", "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16"],
  tables: ["foam", "M3 20v-8h6M9 20V6h6v14M15 15h6v5H3"],
  train: ["foam", `${ring(12, 12, 9)}${ring(12, 12, 4.5)}M12 12h.1`],
  sonar: ["mint", `${ring(12, 12, 9)}M12 12l6-6.5M12 7.5a4.5 4.5 0 1 0 4.5 4.5`],
  archive: ["foam", "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5"],
  settings: ["foam", `M3 7h9M18 7h3M3 17h3M12 17h9${ring(15, 7, 2.5)}${ring(9, 17, 2.5)}`],
  help: ["foam", `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.4 12 13.5M12 17h.1`],
};

/** @param {string} name One of the drawings, or else a level. "" gives nothing. */
export function icon(name) {
  if (!(name in DRAWINGS)) return name && el("i", { class: "face", "data-level": name });
  const [colour, outline] = DRAWINGS[name];
  const disc = el(
    "i",
    { class: "face drawing", "aria-hidden": "true" },
    blank.content.cloneNode(true),
  );
  disc.querySelector("path")?.setAttribute("d", outline);
  disc.style.color = `var(--${colour})`;
  return disc;
}
