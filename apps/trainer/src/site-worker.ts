import { fileURLToPath } from 'node:url';
import type { Retrained } from '@paraph/methods';
import workerpool from 'workerpool';
import type { SiteJob } from './site-model.worker';

/**
 * The process in which one run trains. It is a process and not a thread, so that TensorFlow's memory goes back to the
 * system when the run ends, and so that a crash in TensorFlow ends nothing else.
 */
export class SiteWorker {
  private readonly pool;

  /** The signal kills the process at once, even in the middle of a computation. */
  constructor(signal: AbortSignal) {
    this.pool = workerpool.pool(fileURLToPath(new URL('./site-model.worker.js', import.meta.url)), {
      workerType: 'process',
      maxWorkers: 1,
      // The default, JSON, would not keep typed arrays.
      forkOpts: { serialization: 'advanced', signal },
    });
  }

  async train(job: SiteJob, onProgress: (share: number) => void): Promise<Retrained<unknown>> {
    return (await this.pool.exec('train', [job], { on: onProgress })) as Retrained<unknown>;
  }

  /** Embeds templates with the model that `train` has made. */
  async embed(templates: unknown[]): Promise<Int8Array[]> {
    return (await this.pool.exec('embed', [templates])) as Int8Array[];
  }

  stop(): void {
    // This fails only if the process has already been killed.
    this.pool.terminate(true).catch(() => undefined);
  }
}
