import { multiples, roundStep } from "../numbers.js";
import { boundsOf } from "./camera.js";
import { readPoints } from "./columns.js";

/** @import { Lens } from "./camera.js" */
/** @import { Surface } from "./surface.js" */

const CORNERS_EACH = 8;
const LEAST_GRID_PIXELS = 70;

/** The outline of a convex shape as seen along an axis, by Andrew's monotone chain. @param {Point[]} corners @param {number[]} axes */
function silhouette(corners, [u, v]) {
  /** @param {Point[]} points */
  const chain = (points) => {
    /** @type {Point[]} */
    const kept = [];
    for (const c of points) {
      while (kept.length >= 2) {
        const [a, b] = kept.slice(-2);
        if ((b[u] - a[u]) * (c[v] - a[v]) > (b[v] - a[v]) * (c[u] - a[u])) break;
        kept.pop();
      }
      kept.push(c);
    }
    return kept.slice(0, -1);
  };
  const sorted = [...corners].sort((a, b) => a[u] - b[u] || a[v] - b[v]);
  return [...chain(sorted), ...chain(sorted.reverse())];
}

/** @param {LevelData} level */
function shapesOf(level) {
  const shapes = level.groups.flatMap(({ kind, name, corners }) => {
    const points = readPoints(corners);
    return Array.from({ length: points.length / CORNERS_EACH }, (_, i) => {
      const own = points.slice(i * CORNERS_EACH, (i + 1) * CORNERS_EACH);
      return { kind, name, corners: own, ...boundsOf(own) };
    });
  });
  return shapes.sort((a, b) => a.most[2] - b.most[2]);
}

/** Lines a round distance apart, labelled in centimetres. @param {Surface} surface @param {Lens} lens */
export function drawGrid(surface, lens) {
  const step = roundStep(LEAST_GRID_PIXELS / lens.scale);
  for (const which of /** @type {const} */ ([0, 1])) {
    const [least, most] = lens.range(which);
    for (const value of multiples(least, most, step)) {
      const pixel = Math.round(lens.project([value, value, value])[which]) + 0.5;
      surface.trace(
        which === 0
          ? [
              [pixel, 0],
              [pixel, lens.height],
            ]
          : [
              [0, pixel],
              [lens.width, pixel],
            ],
      );
      surface.stroke(surface.colours.grid);
      if (which === 0 && pixel > 40) surface.label(String(value), pixel, lens.height - 9, surface.colours.faint);
      if (which === 1 && pixel < lens.height - 20)
        surface.label(String(value), 5, pixel, surface.colours.faint, "left");
    }
  }
}

export class LevelPicture {
  /** @param {LevelData} level */
  constructor(level) {
    this.hasFloor = level.hasFloor;
    this.shapes = shapesOf(level);
  }

  /**
   * What the character could touch is filled in. What is above it, or from the side beside it, is only outlined.
   * @param {Surface} surface @param {Lens} lens @param {Point} feet @param {CharacterBody} body
   */
  draw(surface, lens, feet, body) {
    const { solid, faint } = surface.colours;
    if (this.hasFloor && !lens.isFromAbove) {
      const ground = lens.project([0, 0, 0])[1];
      surface.trace([
        [-1, ground],
        [lens.width + 1, ground],
        [lens.width + 1, Math.max(ground, lens.height + 1)],
        [-1, Math.max(ground, lens.height + 1)],
      ]);
      surface.fill(solid, 0.6);
      surface.stroke(faint);
    }

    const ranges = [lens.range(0), lens.range(1)];
    const here = feet[lens.depth];
    const slice = lens.isFromAbove ? [-Infinity, here + body.height] : [here - body.radius, here + body.radius];
    for (const { corners, least, most } of this.shapes) {
      if (lens.axes.some((axis, i) => most[axis] < ranges[i][0] || least[axis] > ranges[i][1])) continue;
      const isNear = most[lens.depth] > slice[0] && least[lens.depth] < slice[1];
      surface.trace(silhouette(corners, lens.axes).map((corner) => lens.project(corner)));
      surface.pen.closePath();
      if (isNear) surface.fill(solid, 0.8);
      surface.stroke(faint, 1, [], isNear ? 0.9 : 0.25);
    }
  }
}
