import { dot } from '@paraph/signal';
import { Matrix, solve } from 'ml-matrix';
import { TooLittleData } from './fitter';

/** Trials of one sort. Each group counts for its `weight`, however many rows it has. */
export interface Group {
  rows: ArrayLike<number>[];
  genuine: boolean;
  weight: number;
}

export interface Linear {
  weights: number[];
  bias: number;
}

const NEWTON_STEPS = 40;

/**
 * Logistic regression by Newton's method. The weights are drawn towards `prior` (zeros by default) by `ridge`, in the
 * cues' own units, so give the cues like scales. Logarithms of distances have them.
 */
export function fitLogistic(groups: Group[], ridge: number, prior: number[] = []): Linear {
  const has = (genuine: boolean): boolean => groups.some((group) => group.genuine === genuine && group.rows.length);
  if (!has(true) || !has(false)) throw new TooLittleData('it takes attempts by both owners and impostors');
  const cues = Math.max(...groups.map(({ rows }) => rows.at(0)?.length ?? 0));
  const totalWeight = groups.reduce((total, { weight }) => total + weight, 0);
  const fitted = new Array<number>(cues + 1).fill(0);
  const row = new Float64Array(cues + 1).fill(1);

  for (let step = 0; step < NEWTON_STEPS; step++) {
    const gradient = fitted.map((weight, i) => (i < cues ? ridge * (weight - (prior[i] ?? 0)) : 0));
    const hessian = fitted.map((_, i) => fitted.map((_, j): number => (i === j && i < cues ? ridge : 0)));
    const current = new Float64Array(fitted);
    for (const { rows, genuine, weight } of groups) {
      const share = weight / totalWeight / rows.length;
      for (const values of rows) {
        row.set(values);
        const chance = 1 / (1 + Math.exp(-dot(row, current)));
        for (let i = 0; i <= cues; i++) {
          gradient[i] += share * (chance - Number(genuine)) * row[i];
          const curvature = share * chance * (1 - chance) * row[i];
          const line = hessian[i];
          for (let j = 0; j <= i; j++) line[j] += curvature * row[j];
        }
      }
    }
    for (let i = 0; i <= cues; i++) for (let j = 0; j < i; j++) hessian[j][i] = hessian[i][j];
    const change = solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
    change.forEach((value, i) => (fitted[i] -= value));
    if (Math.hypot(...change) < 1e-6) break;
  }
  return { weights: fitted.slice(0, cues), bias: fitted[cues] };
}
