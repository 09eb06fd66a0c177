import { constants, setPriority } from 'node:os';
import type { MethodName } from '@paraph/contracts';
import { embeddingOf, methodNamed, retrain, type Embedder, type Retrained } from '@paraph/methods';
import workerpool from 'workerpool';

export interface SiteJob {
  method: MethodName;
  ids: boolean;
  members: { template: unknown; text?: string }[];
  current?: unknown;
}

const onProgress = (share: number): void => workerpool.workerEmit(share);

/** The embedder of the model that `train` has made. */
let embedder: Embedder | undefined;

async function train({ method: name, ids, members, current }: SiteJob): Promise<Retrained<unknown>> {
  if (ids) {
    const embedding = embeddingOf(name);
    const retrained = await retrain(
      embedding,
      members.map(({ template }) => template),
      { current, onProgress },
    );
    embedder = embedding.embedder(retrained.model);
    return retrained;
  }
  const method = methodNamed(name);
  const writers = members.map(({ template, text }) => ({ samples: method.samplesOf(template), text }));
  return { model: await method.trainSite?.(writers, onProgress) };
}

function embed(templates: unknown[]): Int8Array[] {
  const trained = embedder;
  if (!trained) throw new Error('This process has trained no model to embed with');
  return templates.map((template) => trained.account(template));
}

setPriority(constants.priority.PRIORITY_LOW);
workerpool.worker({ train, embed });
