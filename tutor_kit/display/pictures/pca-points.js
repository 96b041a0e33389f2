// Points to drag, with their mean, their principal axes and their projections on a line.
import {
  decimal,
  dot,
  longestDirection,
  minus,
  Plane,
  plus,
  reading,
  shareBar,
  short,
  sum,
  times,
  unit,
} from "./plane.js";

// Project the points on a line through `centre`, `turn` radians away from the best such line.
function project(points, centre, turn) {
  const offsets = points.map((point) => minus(point, centre));
  const best = longestDirection(offsets);
  const [along, across] = [unit(best + turn), unit(best + turn + Math.PI / 2)];
  const squares = (direction) => sum(offsets.map((offset) => dot(offset, direction) ** 2));
  const spread = (angle) => Math.sqrt(squares(unit(angle)) / (points.length - 1));
  return {
    best,
    along,
    across,
    feet: offsets.map((offset) => plus(centre, times(dot(offset, along), along))),
    kept: squares(along),
    lost: squares(across),
    deviations: [spread(best), spread(best + Math.PI / 2)],
  };
}

export function mount(el, settings) {
  const { words } = settings;
  const controls = `<label class="tutor-turn"><span>${words.turn}</span><output aria-hidden="true"></output>
      <input name="turn" type="range" min="-90" max="90" step="5" value="0" aria-label="${words.turn}"></label>
    <label><input name="centre" type="checkbox" role="switch" checked>${words.centre}</label>`;
  const plane = new Plane(el, settings, controls);
  let points;
  const handles = settings.points.map((_, i) =>
    plane.handle(`${words.point} ${i + 1}`, "point", (position) => {
      points[i] = position;
      draw();
    }),
  );

  function draw() {
    const [centred, turn] = [plane.find("[name=centre]").checked, plane.find("[name=turn]").valueAsNumber];
    const mean = times(1 / points.length, points.reduce(plus));
    const centre = centred ? mean : [0, 0];
    const { best, along, across, feet, kept, lost, deviations } = project(points, centre, (turn * Math.PI) / 180);
    const names = centred ? words.centred : words.uncentred;
    const divisor = points.length - 1;
    plane.show(
      [
        centred ? plane.ellipse(mean, times(2, deviations), best, "cloud") : [],
        turn || !centred ? plane.endlessLine(mean, project(points, mean, 0).along, "ghost") : [],
        plane.endlessLine(centre, across, "second"),
        plane.endlessLine(centre, along, "kept"),
        points.map((point, i) => plane.line(point, feet[i], "lost")),
        feet.map((foot) => plane.spot(foot, 4, "kept")),
        plane.spot(mean, 6, "mean"),
      ],
      [
        reading("mean", "mean", words.mean, `(${mean.map((x) => decimal(x, 1)).join(", ")})`),
        reading("along", "kept", names.along, decimal(kept / divisor)),
        reading("across", "lost", names.across, decimal(lost / divisor)),
        reading("error", "lost stroke", words.error, decimal(lost)),
        shareBar(kept, lost, names.share),
      ],
    );
    plane.find("output").value = `${short(turn)}°`;
    for (const [i, place] of handles.entries()) place(points[i]);
  }

  plane.run(draw, () => {
    points = [...settings.points];
  });
}
