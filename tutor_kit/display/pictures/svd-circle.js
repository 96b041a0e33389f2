// A 2×2 matrix whose columns are dragged, and the ellipse that it makes of the unit circle.
import { decimal, dot, longestDirection, Plane, plus, reading, shareBar, times, unit } from "./plane.js";

const ORIGIN = [0, 0];
const BEADS = 24; // points of the circle whose images are marked

// The left singular vectors are the eigenvectors of X Xᵀ, which is the sum of c cᵀ over the columns.
function decompose(columns) {
  const angle = longestDirection(columns);
  const u = [unit(angle), unit(angle + Math.PI / 2)];
  return { angle, u, sigma: u.map((direction) => Math.hypot(...columns.map((column) => dot(column, direction)))) };
}

function matrix(name, columns, digits, kinds = []) {
  const column = (entries, j) =>
    `<span class="${kinds[j] ?? ""}">${entries.map((entry) => `<span>${decimal(entry, digits)}</span>`).join("")}</span>`;
  return `<span><var>${name}</var> = <span class="tutor-matrix">${columns.map(column).join("")}</span></span>`;
}

export function mount(el, settings) {
  const { words } = settings;
  const plane = new Plane(
    el,
    settings,
    `<label><input name="truncate" type="checkbox" role="switch">${words.truncate}</label>`,
  );
  const kinds = ["first-column", "second-column"];
  let columns;
  const handles = kinds.map((kind, j) =>
    plane.handle(words.columns[j], kind, (position) => {
      columns[j] = position;
      draw();
    }),
  );

  function draw() {
    const truncated = plane.find("[name=truncate]").checked;
    const { angle, u, sigma } = decompose(columns);
    const tips = [times(sigma[0], u[0]), times(sigma[1], u[1])];
    const flatten = (point) => times(dot(point, u[0]), u[0]); // X₁ v is X v projected on u₁
    const circle = Array.from({ length: BEADS }, (_, i) => unit((2 * Math.PI * i) / BEADS));
    const beads = circle.map(([x, y]) => plus(times(x, columns[0]), times(y, columns[1])));
    const whole = [
      plane.ellipse(ORIGIN, sigma, angle, "image"),
      beads.map((bead) => plane.spot(bead, 2.5, "kept")),
      plane.line(ORIGIN, tips[0], "kept thick"),
      plane.line(ORIGIN, tips[1], "lost thick"),
    ];
    const flattened = [
      plane.ellipse(ORIGIN, sigma, angle, "ghost"),
      beads.map((bead) => plane.line(bead, flatten(bead), "lost thin")),
      plane.line(times(-1, tips[0]), tips[0], "kept thick"),
      beads.map((bead) => plane.spot(flatten(bead), 3.5, "kept")),
    ];
    plane.show(
      [
        plane.ellipse(ORIGIN, [1, 1], 0, "circle"),
        ...(truncated ? flattened : whole),
        columns.map((column, j) => plane.line(ORIGIN, column, kinds[j])),
        tips.map((tip, i) => plane.label(tip, times(16, u[i]), ["σ₁", "σ₂"][i], "symbol")),
      ],
      [
        `<p class="tutor-matrices">${matrix("X", columns, 2, kinds)}${matrix("X₁", columns.map(flatten), 2)}</p>`,
        reading("sigma1", "kept", words.long, decimal(sigma[0])),
        reading("sigma2", "lost", words.short, decimal(sigma[1])),
        shareBar(sigma[0] ** 2, sigma[1] ** 2, words.share),
      ],
    );
    for (const [j, place] of handles.entries()) place(columns[j]);
  }

  plane.run(draw, () => {
    columns = [...settings.columns];
  });
}
