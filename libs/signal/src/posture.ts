import { zeros, type Columns } from './columns';
import { deviation, dot, mean } from './statistics';

/** Turns the points of a plane by `angle` radians, from the first axis towards the second. */
export function turn([u, v]: Columns, angle: number): Columns {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [turnedU, turnedV] = [zeros(u.length), zeros(u.length)];
  for (let i = 0; i < u.length; i++) {
    turnedU[i] = cos * u[i] - sin * v[i];
    turnedV[i] = sin * u[i] + cos * v[i];
  }
  return [turnedU, turnedV];
}

/** The direction in which the points of a plane spread most, within a quarter turn of the first axis. */
export function principalAngle([u, v]: Columns): number {
  const covariance = dot(u, v) / u.length - mean(u) * mean(v);
  return Math.atan2(2 * covariance, deviation(u) ** 2 - deviation(v) ** 2) / 2;
}

/** Turns x, y, z about the vertical y. */
export function yaw([x, y, z]: Columns, angle: number): Columns {
  const [turnedX, turnedZ] = turn([x, z], angle);
  return [turnedX, y, turnedZ];
}
