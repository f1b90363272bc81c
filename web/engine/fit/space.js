// The points over a floor of two predictors, and the fitted surface among them.
import { kindOf } from '../../core/stepwise.js';
import { evenly } from '../drawing/evenly.js';
import { columnNamed, predictOnDataScale, tableAt, typicalValues } from '../model/rows.js';
import { drawnPoints } from './points.js';

/** How many lines of its grid a surface has each way. */
const SIDE = { plane: 9, curved: 21 };

/**
 * For each group, the heights of its surface on a square grid.
 * @param {import('../work/work.js').Work} work
 * @param {string[]} names of the two predictors on the floor
 */
export function* plotSpace(work, names) {
  const model = yield* work.model();
  const { predictors, response, terms } = model;
  const floor = names.flatMap((name) => predictors.filter((other) => other.name === name));
  if (floor.length < 2) return undefined;
  const { points, cloud, groupInputs } = yield* drawnPoints(work, model);
  const isPlane =
    kindOf(model).drawing.flat && !response.transformed && terms.length <= predictors.length + 1;
  const side = isPlane ? SIDE.plane : SIDE.curved;
  const [across, along] = floor.map(({ min = 0, max = 1 }) => evenly(min, max, side));
  const grid = [
    Float64Array.from({ length: side * side }, (_, i) => across[i % side]),
    Float64Array.from({ length: side * side }, (_, i) => along[Math.floor(i / side)]),
  ];
  const moving = names.map((name, j) => ({ name, value: grid[j] }));
  const typical = yield* typicalValues(work);
  return {
    ...cloud,
    ...{ names, side, grid },
    floor: names.map((name) => columnNamed(points, name).values),
    surfaces: groupInputs.map((group) =>
      predictOnDataScale(model, tableAt(points, side * side, [...typical, ...group, ...moving])),
    ),
    held: typical.filter(({ name }) => !names.includes(name) && name !== cloud.groupName),
  };
}
