// Registration of one path onto another in AssemblyScript: the affine map of space and the piecewise linear map of time
// that bring the other path closest to the probe. A point is one vector of x, y, z and a spare lane.

import { align, steps as alignedSteps } from './dtw';

const MOST_POINTS = 129;
/** With room for a point before the first, and for the vectors that `align` reads past the end. */
const POINTS_BYTES = 16 * (MOST_POINTS + 4);
/** Dynamic time warping only gives the fit its start, so it runs on fewer frames. */
const MOST_FRAMES = 48;
const DTW_STRIDE = MOST_FRAMES + 10;
const DTW_BAND = 0.35;
const DTW_PENALTY: f32 = 0.1;
const DTW_SKIP: f32 = 0.33;
/** Fitting time and space in turn creeps towards the best fit, so each move along the path goes this much further. */
const OVERRELAXATION: f32 = 1.3;
/** How many points to each side the smoothed residual is averaged over. */
const SMOOTHING_RADIUS = 3;

/** The caller writes a path here, as one column of 8-bit steps after another. */
export const input = memory.data(3 * MOST_POINTS, 16);
/** What `measure` finds, as the six floats of a `Fit`. */
export const output = memory.data(32, 16);

const probe = memory.data(POINTS_BYTES, 16) + 16;
const other = memory.data(POINTS_BYTES, 16) + 16;
/** Three columns each, for dynamic time warping. */
const probeInvariants = memory.data(POINTS_BYTES, 16);
const probeDirections = memory.data(POINTS_BYTES, 16);
const otherFeatures = memory.data(POINTS_BYTES, 16);
/** For each point of the probe: its place on the other path, and the weight that this place has in the next fit. */
const places = memory.data(4 * MOST_POINTS, 16);
const weights = memory.data(4 * MOST_POINTS, 16);
/** For each point of the probe: the other path's point and tangent at its place, and what the fit leaves over. */
const samples = memory.data(POINTS_BYTES, 16);
const tangents = memory.data(POINTS_BYTES, 16);
const residuals = memory.data(POINTS_BYTES, 16);
/** The normal equations of the affine map: four rows of two vectors, left side and right side. Solved, they are the map. */
export const equations = memory.data(8 * 16, 16);
/** The tridiagonal normal equations of the time map. Each knot has its diagonal, neighbour, right side and solution. */
const knots = memory.data(POINTS_BYTES, 16);
const dtwPaths = memory.data(8 * MOST_FRAMES, 16);
const dtwTable = memory.data(4 * (2 * MOST_FRAMES + 1) * DTW_STRIDE, 16);

/** How many points each path has, and in how many dimensions. */
let count = 0;
let axes = 0;
/** The points of the probe that have a place on the other path: from `first` up to, but not including, `end`. */
let first = 0;
let end = 0;

function at(points: usize, i: i32): v128 {
  return v128.load(points + (i << 4));
}

function put(points: usize, i: i32, point: v128): void {
  v128.store(points + (i << 4), point);
}

function valueAt(values: usize, i: i32): f32 {
  return load<f32>(values + (i << 2));
}

function setValue(values: usize, i: i32, value: f32): void {
  store<f32>(values + (i << 2), value);
}

function scaled(point: v128, factor: f32): v128 {
  return f32x4.mul(point, f32x4.splat(factor));
}

function plus(total: v128, point: v128, factor: f32): v128 {
  return f32x4.add(total, scaled(point, factor));
}

function plusProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

function dot(a: v128, b: v128): f32 {
  const product = f32x4.mul(a, b);
  return f32x4.extract_lane(product, 0) + f32x4.extract_lane(product, 1) + f32x4.extract_lane(product, 2);
}

function norm(point: v128): f32 {
  return sqrt<f32>(dot(point, point));
}

function stepAt(points: usize, i: i32): v128 {
  return f32x4.sub(at(points, i + 1), at(points, i));
}

function bendAt(points: usize, i: i32): v128 {
  return f32x4.sub(stepAt(points, i), stepAt(points, i - 1));
}

/** Adds up the input's steps, centres the path, and continues it by one point at each end for interpolation. */
function decode(points: usize): void {
  const steps = count - 1;
  let point = f32x4.splat(0);
  let total = point;
  put(points, 0, point);
  for (let i = 0; i < steps; i++) {
    const z = axes > 2 ? f32(load<i8>(input + 2 * steps + i)) : 0;
    point = f32x4.add(point, f32x4(f32(load<i8>(input + i)), f32(load<i8>(input + steps + i)), z, 0));
    total = f32x4.add(total, point);
    put(points, i + 1, point);
  }
  for (let i = 0; i < count; i++) put(points, i, plus(at(points, i), total, -1 / f32(count)));
  put(points, -1, f32x4.sub(at(points, 0), stepAt(points, 0)));
  put(points, count, f32x4.add(at(points, steps), stepAt(points, steps - 1)));
}

/** The step in the middle of one of so many frames. */
function stepOfFrame(frame: i32, frames: i32): i32 {
  return ((2 * frame + 1) * (count - 1)) / (2 * frames);
}

function setFrame(columns: usize, frames: i32, frame: i32, values: v128): void {
  setValue(columns, frame, f32x4.extract_lane(values, 0));
  setValue(columns, frames + frame, f32x4.extract_lane(values, 1));
  setValue(columns, 2 * frames + frame, f32x4.extract_lane(values, 2));
}

/** Columns that no rotation changes: speed, acceleration and distance from the centre, each relative to its mean. */
function writeInvariants(points: usize, columns: usize): void {
  const frames = min(count >> 1, MOST_FRAMES);
  let total = f32x4.splat(1e-6);
  for (let frame = 0; frame < frames; frame++) {
    const i = stepOfFrame(frame, frames);
    const step = stepAt(points, i);
    const bend = f32x4.sub(stepAt(points, i + 1), stepAt(points, i - 1));
    const point = plus(at(points, i), step, 0.5);
    put(samples, frame, f32x4.sqrt(f32x4(dot(step, step), dot(bend, bend), dot(point, point), 0)));
    total = f32x4.add(total, at(samples, frame));
  }
  const factors = f32x4.div(scaled(f32x4(1, 0.5, 0.4, 0), f32(frames)), total);
  for (let frame = 0; frame < frames; frame++) setFrame(columns, frames, frame, f32x4.mul(at(samples, frame), factors));
}

/** The direction of a step, faded where the step is so short that it is mostly noise. */
function directionOf(step: v128): v128 {
  return scaled(step, f32(1) / (norm(step) + 15));
}

/** Gives each point of the probe a place on the other path, by dynamic time warping. */
function placeByWarping(probeFeatures: usize, frames: i32): void {
  const endA = dtwPaths + 4 * MOST_FRAMES;
  const endB = dtwPaths + 8 * MOST_FRAMES;
  // prettier-ignore
  align(probeFeatures, frames, otherFeatures, frames, 3, DTW_BAND, DTW_PENALTY, DTW_SKIP, DTW_SKIP, endA, endB, dtwTable, DTW_STRIDE);
  const pointsPerFrame = f32(count - 1) / f32(frames);
  for (let i = 0, step = alignedSteps; i < count; i++) {
    const frame = f32(i) / pointsPerFrame - 0.5;
    while (step > 1 && f32(load<u16>(endA - (step << 1))) < frame - 0.5) step--;
    const beyond = frame - f32(load<u16>(endA - (step << 1)));
    setValue(places, i, (f32(load<u16>(endB - (step << 1))) + 0.5 + beyond) * pointsPerFrame);
    setValue(weights, i, abs(beyond) > 1 ? 0.01 : 1);
  }
}

/** The point after the last one of a segment. */
function segmentEnd(segment: i32, segments: i32): i32 {
  return ((segment + 1) * (count - 1)) / segments + 1;
}

/** Replaces the places by the line of so many straight segments that lies closest to them. */
function fitTime(segments: i32): void {
  const perPoint = f32(segments) / f32(count - 1);
  let ending = f32x4.splat(0);
  for (let knot = 0, i = 0, late: f32 = 0; knot < segments; knot++, late -= 1) {
    let starting = ending;
    ending = f32x4.splat(0);
    for (let next = segmentEnd(knot, segments); i < next; i++, late += perPoint) {
      const terms = plus(f32x4.mul(v128.load32_splat(places + (i << 2)), f32x4(0, 0, 1, 0)), f32x4(-1, 1, 0, 0), late);
      const weight = valueAt(weights, i);
      starting = plus(starting, f32x4.add(terms, f32x4(1, 0, 0, 0)), weight * (1 - late));
      ending = plus(ending, terms, weight * late);
    }
    put(knots, knot, starting);
    ending = f32x4.mul(ending, f32x4(-1, 0, 1, 0));
  }
  put(knots, segments, ending);
  put(knots, segments + 1, f32x4.splat(0));
  for (let knot = 1; knot <= segments; knot++) {
    const before = at(knots, knot - 1);
    const change = f32x4(f32x4.extract_lane(before, 1), 0, f32x4.extract_lane(before, 2), 0);
    put(knots, knot, plus(at(knots, knot), change, -f32x4.extract_lane(before, 1) / f32x4.extract_lane(before, 0)));
  }
  for (let knot = segments; knot >= 0; knot--) {
    const known = valueAt(knots, 4 * knot + 1) * valueAt(knots, 4 * knot + 7);
    setValue(knots, 4 * knot + 3, (valueAt(knots, 4 * knot + 2) - known) / valueAt(knots, 4 * knot));
  }
  for (let knot = 0, i = 0, late: f32 = 0; knot < segments; knot++, late -= 1) {
    const early = valueAt(knots, 4 * knot + 3);
    const rise = valueAt(knots, 4 * knot + 7) - early;
    for (let next = segmentEnd(knot, segments); i < next; i++, late += perPoint)
      setValue(places, i, early + late * rise);
  }
  first = 0;
  end = count;
  while (first < end && !(valueAt(places, first) >= -0.25)) first++;
  while (end > first && !(valueAt(places, end - 1) <= f32(count) - 0.75)) end--;
}

/** Reads the other path at each place, along a Catmull-Rom spline. The spare lane gets the time, to fit a steady drift. */
function sampleOther(): void {
  for (let i = first; i < end; i++) {
    let place = valueAt(places, i);
    if (place < -0.25) place = -0.25;
    if (place > f32(count) - 0.75) place = f32(count) - 0.75;
    const below = min(i32(place), count - 2);
    const share = place - f32(below);
    const step = stepAt(other, below);
    const leaving = scaled(f32x4.add(step, stepAt(other, below - 1)), 0.5);
    const arriving = scaled(f32x4.add(step, stepAt(other, below + 1)), 0.5);
    const cubic = plus(f32x4.add(leaving, arriving), step, -2);
    const square = f32x4.sub(f32x4.sub(step, leaving), cubic);
    const point = plus(at(other, below), plus(leaving, plus(square, cubic, share), share), share);
    put(samples, i, f32x4.replace_lane(point, 3, f32(i)));
    put(tangents, i, plus(leaving, plus(scaled(square, 2), cubic, 3 * share), share));
  }
}

function meanOf(points: usize): v128 {
  let total = f32x4.splat(0);
  for (let i = first; i < end; i++) total = f32x4.add(total, at(points, i));
  return scaled(total, 1 / f32(end - first));
}

function mapped(point: v128): v128 {
  const x = f32x4.mul(at(equations, 1), v128.shuffle<f32>(point, point, 0, 0, 0, 0));
  const z = f32x4.mul(at(equations, 5), v128.shuffle<f32>(point, point, 2, 2, 2, 2));
  return f32x4.add(
    plusProduct(x, at(equations, 3), v128.shuffle<f32>(point, point, 1, 1, 1, 1)),
    plusProduct(z, at(equations, 7), v128.shuffle<f32>(point, point, 3, 3, 3, 3)),
  );
}

function setRow(row: i32, left: v128, right: v128): void {
  put(equations, 2 * row, left);
  put(equations, 2 * row + 1, right);
}

/** Finds the affine map by least squares, and then moves each place along the path to where its residual is least. */
function fitSpace(): void {
  const sampleMean = meanOf(samples);
  const probeMean = meanOf(probe);
  const zero = f32x4.splat(0);
  // prettier-ignore
  let leftX = zero, leftY = zero, leftZ = zero, leftT = zero, rightX = zero, rightY = zero, rightZ = zero, rightT = zero;
  for (let i = first; i < end; i++) {
    const sample = f32x4.sub(at(samples, i), sampleMean);
    const target = f32x4.sub(at(probe, i), probeMean);
    put(samples, i, sample);
    const x = v128.shuffle<f32>(sample, sample, 0, 0, 0, 0);
    const y = v128.shuffle<f32>(sample, sample, 1, 1, 1, 1);
    const z = v128.shuffle<f32>(sample, sample, 2, 2, 2, 2);
    const t = v128.shuffle<f32>(sample, sample, 3, 3, 3, 3);
    leftX = plusProduct(leftX, x, sample);
    leftY = plusProduct(leftY, y, sample);
    leftZ = plusProduct(leftZ, z, sample);
    leftT = plusProduct(leftT, t, sample);
    rightX = plusProduct(rightX, x, target);
    rightY = plusProduct(rightY, y, target);
    rightZ = plusProduct(rightZ, z, target);
    rightT = plusProduct(rightT, t, target);
  }
  setRow(0, leftX, rightX);
  setRow(1, leftY, rightY);
  setRow(2, leftZ, rightZ);
  setRow(3, leftT, rightT);
  for (let pivot = 0; pivot < 4; pivot++) {
    // The added 1 is of the size of the steps' rounding, and leaves out an axis that does not move.
    const factor = f32(1) / (abs(valueAt(equations, 9 * pivot)) + 1);
    const left = scaled(at(equations, 2 * pivot), factor);
    const right = scaled(at(equations, 2 * pivot + 1), factor);
    for (let row = 0; row < 4; row++) {
      const share = -valueAt(equations, 8 * row + pivot);
      setRow(row, plus(at(equations, 2 * row), left, share), plus(at(equations, 2 * row + 1), right, share));
    }
    setRow(pivot, left, right);
  }
  for (let i = 0; i < first; i++) setValue(weights, i, 1);
  for (let i = end; i < count; i++) setValue(weights, i, 1);
  for (let i = first; i < end; i++) {
    const residual = f32x4.sub(f32x4.sub(at(probe, i), probeMean), mapped(at(samples, i)));
    const tangent = mapped(at(tangents, i));
    const weight = dot(tangent, tangent) + 1;
    put(residuals, i, residual);
    setValue(places, i, valueAt(places, i) + (OVERRELAXATION * dot(residual, tangent)) / weight);
    setValue(weights, i, weight);
  }
}

/** Smoothing a path adds a multiple of its bends to it. This takes that part out of the residuals. */
function discountSmoothing(): void {
  let along: f32 = 0;
  let squares: f32 = 1;
  for (let i = first; i < end; i++) {
    along += dot(at(residuals, i), bendAt(probe, i));
    squares += dot(bendAt(probe, i), bendAt(probe, i));
  }
  for (let i = first; i < end; i++) put(residuals, i, plus(at(residuals, i), bendAt(probe, i), -along / squares));
}

function smoothedResidualAt(i: i32): v128 {
  const reach = SMOOTHING_RADIUS + 1;
  let total = f32x4.splat(0);
  for (let j = max(first, i - SMOOTHING_RADIUS); j < min(end, i + reach); j++) {
    total = plus(total, at(residuals, j), f32(reach - abs(i - j)));
  }
  return scaled(total, 1 / f32(reach * reach));
}

/** The factor that brings the other path closest to the probe when it may only be shifted and scaled. */
function plainScale(): f32 {
  let along: f32 = 0;
  let squares: f32 = 1;
  for (let i = first; i < end; i++) {
    along += dot(at(samples, i), at(probe, i));
    squares += dot(at(samples, i), at(samples, i));
  }
  return along / squares;
}

function squaredLengths(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4(dot(a, a), dot(b, b), dot(c, c), dot(d, d));
}

export function setProbe(steps: i32, dimensions: i32): void {
  count = steps + 1;
  axes = dimensions;
  decode(probe);
  writeInvariants(probe, probeInvariants);
  const frames = min(steps, MOST_FRAMES);
  for (let frame = 0; frame < frames; frame++) {
    setFrame(probeDirections, frames, frame, directionOf(stepAt(probe, stepOfFrame(frame, frames))));
  }
}

function placeByDirections(isMapped: bool): void {
  const frames = min(count - 1, MOST_FRAMES);
  for (let frame = 0; frame < frames; frame++) {
    const step = stepAt(other, stepOfFrame(frame, frames));
    setFrame(otherFeatures, frames, frame, directionOf(isMapped ? mapped(f32x4.replace_lane(step, 3, 1)) : step));
  }
  placeByWarping(probeDirections, frames);
}

/** Takes the other path, and aligns it with the probe. That is surer if it may be taken to be turned the same way. */
export function setOther(mayBeTurned: bool): void {
  decode(other);
  if (!mayBeTurned) return placeByDirections(false);
  writeInvariants(other, otherFeatures);
  placeByWarping(probeInvariants, min(count >> 1, MOST_FRAMES));
}

/** Takes the other path again, and aligns it once the map in `equations` has turned it the same way as the probe. */
export function realign(): void {
  decode(other);
  placeByDirections(true);
}

/** Fits time and space in turn, going on from the last fit. Fails if less than half of the probe finds a place. */
export function refine(segments: i32, rounds: i32): bool {
  for (let round = 0; round < rounds; round++) {
    fitTime(segments);
    if (2 * (end - first) < count) return false;
    sampleOther();
    fitSpace();
  }
  return true;
}

/** The last fit's residual steps as a share of the probe's, which is enough to rank other paths. */
export function roughMisfit(): f32 {
  let totals = f32x4.splat(1e-3);
  for (let i = first; i < end - 1; i++) {
    const error = stepAt(residuals, i);
    const step = stepAt(probe, i);
    totals = f32x4.add(totals, f32x4.sqrt(f32x4.sqrt(f32x4(dot(error, error), dot(step, step), 0, 0))));
  }
  const share = f32x4.extract_lane(totals, 0) / f32x4.extract_lane(totals, 1);
  return share * share;
}

/** Lengths are averaged as their square roots, so that one jump of a tracker does not decide a fit. */
export function measure(): void {
  discountSmoothing();
  const drift = scaled(f32x4.sub(at(probe, end - 1), at(probe, first)), 1 / f32(end - 1 - first));
  const centre = meanOf(probe);
  const scale = plainScale();
  let errors = f32x4.splat(0);
  let sizes = f32x4.splat(1e-3);
  for (let i = first; i < end - 1; i++) {
    const point = f32x4.sub(at(probe, i), centre);
    const plain = plus(point, at(samples, i), -scale);
    const level = plus(point, drift, f32(first + end - 1) / 2 - f32(i));
    const error = squaredLengths(at(residuals, i), smoothedResidualAt(i), plain, stepAt(residuals, i));
    const size = squaredLengths(level, bendAt(probe, i), level, f32x4.sub(stepAt(probe, i), drift));
    errors = f32x4.add(errors, f32x4.sqrt(f32x4.sqrt(error)));
    sizes = f32x4.add(sizes, f32x4.sqrt(f32x4.sqrt(size)));
  }
  const shares = f32x4.div(errors, v128.shuffle<f32>(sizes, sizes, 0, 0, 2, 3));
  v128.store(output, f32x4.mul(shares, shares));
  const bendShare = f32x4.extract_lane(sizes, 1) / f32x4.extract_lane(sizes, 3);
  setValue(output, 4, (f32(end - first) * bendShare * bendShare) / (2 * Mathf.PI));
  setValue(output, 5, min(f32(end - 1 - first), valueAt(places, end - 1) - valueAt(places, first)) / f32(count - 1));
}
