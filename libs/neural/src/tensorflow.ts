import type * as tfjs from '@tensorflow/tfjs-core';
import { restoreUtilForTfjsNode } from './tfjs-node-patch';

export type TensorFlow = typeof tfjs;
export type { Tensor } from '@tensorflow/tfjs-core';

/** Not a literal in the import, since the package is optional and neither compiler nor bundler may look for it. */
const NATIVE_PACKAGE = '@tensorflow/tfjs-node';

let loading: Promise<TensorFlow> | undefined;

/**
 * TensorFlow.js on its native backend if that loads, else on WASM, which `PARAPH_TENSORFLOW=wasm` also selects.
 * It costs a second and hundreds of megabytes, so only training calls this.
 */
export const loadTensorFlow = (): Promise<TensorFlow> => (loading ??= load());

async function load(): Promise<TensorFlow> {
  const tf = await import('@tensorflow/tfjs-core');
  // The core package's Node build leaves it to this one to register the gradients.
  await import('@tensorflow/tfjs-layers');
  if (process.env.PARAPH_TENSORFLOW !== 'wasm' && (await loadNative())) return tf;
  await import('@tensorflow/tfjs-backend-wasm');
  if (!(await tf.setBackend('wasm'))) throw new Error('TensorFlow.js could not start its WASM backend');
  transposeBeforeMultiplying(tf);
  return tf;
}

async function loadNative(): Promise<boolean> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // These networks are too small to gain from threads, and one thread adds up in the same order every time.
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  process.env.TF_NUM_INTEROP_THREADS ??= '1';
  restoreUtilForTfjsNode();
  return import(/* @vite-ignore */ NATIVE_PACKAGE).then(
    () => true,
    () => false,
  );
}

/** WASM multiplies ten times slower when given a transpose flag, as the stock gradient of `matMul` does. */
function transposeBeforeMultiplying(tf: TensorFlow): void {
  const stock = tf.getGradient(tf.BatchMatMul);
  const flip = (matrix: tfjs.Tensor): tfjs.Tensor => tf.transpose(matrix, matrix.rank === 2 ? [1, 0] : [0, 2, 1]);
  tf.registerGradient({
    ...stock,
    gradFunc(dy, [a, b], flags) {
      if (flags.transposeA || flags.transposeB || a.rank > 3) return stock.gradFunc(dy, [a, b], flags);
      return { a: () => tf.matMul(dy as tfjs.Tensor, flip(b)), b: () => tf.matMul(flip(a), dy as tfjs.Tensor) };
    },
  });
}
