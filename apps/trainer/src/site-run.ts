import { Injectable } from '@nestjs/common';
import type { TrainingRun } from '@paraph/contracts';
import { methodNamed, taught } from '@paraph/methods';
import { IdsRepository, SiteModelsRepository, TemplatesRepository, type Population, type Sample } from '@paraph/store';
import type { SiteWorker } from './site-worker';

export interface SitePlan {
  population: Population;
  sample: Sample;
  format: number;
  afresh: boolean;
}

export interface Prepared extends Pick<TrainingRun, 'outcome' | 'quality'> {
  /** The model to make live, stored with every ID's embedding. */
  modelId?: number;
}

/** The part of the progress that training takes. Embedding the IDs takes the rest. */
const TRAINING_SHARE = 0.9;

@Injectable()
export class SiteRuns {
  constructor(
    private readonly siteModels: SiteModelsRepository,
    private readonly templates: TemplatesRepository,
    private readonly ids: IdsRepository,
  ) {}

  /** Does all of a run but its last step, so nothing that is in use changes. */
  async prepareModel(worker: SiteWorker, plan: SitePlan, onProgress: (share: number) => void): Promise<Prepared> {
    const { population, sample, format, afresh } = plan;
    const { id: populationId, method, ids } = population;
    const parentId = afresh ? null : population.liveModelId;
    const current = await this.siteModels.open(parentId, format);
    const stored = await this.templates.findAll(sample.credentialIds);
    // Someone with both a PIN and a code would otherwise be their own impostor.
    const members = [
      ...new Map(stored.map(({ personId, record: { template, text } }) => [personId, { template, text }])).values(),
    ];

    const { model, quality } = await worker.train({ method, ids, members, current }, (share) =>
      onProgress(TRAINING_SHARE * share),
    );
    if (model === undefined) return { outcome: quality ? 'worse' : 'too-few', quality };

    const modelId = await this.siteModels.add({
      populationId,
      format,
      model,
      parentId,
      credentialIds: sample.credentialIds,
    });
    const total = await this.ids.count(populationId);
    let done = 0;
    for await (const { length } of this.ids.changes({
      populationId,
      modelId,
      format,
      taught: (template, lessons) => taught(methodNamed(method), template, lessons),
      embed: (templates) => worker.embed(templates),
    })) {
      done += length;
      onProgress(TRAINING_SHARE + (1 - TRAINING_SHARE) * Math.min(1, done / total));
    }
    return { outcome: 'live', quality, modelId };
  }
}
