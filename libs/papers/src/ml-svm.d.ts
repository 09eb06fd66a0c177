declare module 'ml-svm' {
  export default class SVM {
    constructor(options: { C: number; tol: number; maxPasses: number; whitening: boolean; random: () => number });
    train(rows: number[][], labels: number[]): void;
    /** The weights of a linear kernel, and the bias. */
    W: number[];
    b: number;
  }
}
