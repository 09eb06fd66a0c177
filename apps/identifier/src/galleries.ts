import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Chore, log } from '@paraph/service';
import {
  populationName,
  IdsRepository,
  PopulationsRepository,
  SiteModelsRepository,
  type Population,
  type PopulationName,
} from '@paraph/store';
import { Gallery } from './gallery';

const POLL_MS = 5000;
/** A new replica takes no requests until it has loaded, but does not hold up the services that share its process for long. */
const LONGEST_START_MS = 10_000;

/** A gallery for each population of IDs, under its live model. */
@Injectable()
export class Galleries implements OnApplicationBootstrap, BeforeApplicationShutdown {
  /** Searches catch up for themselves. This spares them the work, and wipes an erased ID from an idle replica. */
  readonly catchingUp = new Chore('Reading changed IDs', POLL_MS, (stopping) => this.catchUp(stopping));
  readonly swapping = new Chore('Loading ID models', POLL_MS, (stopping) => this.swap(stopping));

  private readonly galleries = new Map<string, Gallery>();

  constructor(
    private readonly ids: IdsRepository,
    private readonly siteModels: SiteModelsRepository,
    private readonly populations: PopulationsRepository,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    for (const population of await this.idPopulations()) await this.open(population);
    this.catchingUp.wake();
    await Promise.race([this.catchingUp.settled(), sleep(LONGEST_START_MS, undefined, { ref: false })]);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([this.catchingUp.stop(), this.swapping.stop()]);
  }

  /** Nothing if nobody has ever enrolled such an ID. */
  async of(wanted: PopulationName): Promise<Gallery | undefined> {
    const name = populationName(wanted);
    if (this.galleries.has(name)) return this.galleries.get(name);
    const population = (await this.idPopulations()).find((other) => populationName(other) === name);
    return population && this.open(population);
  }

  private async open(population: Population): Promise<Gallery> {
    const opened = await Gallery.open(this.ids, this.siteModels, population);
    const gallery = this.galleries.get(populationName(population)) ?? opened;
    this.galleries.set(populationName(population), gallery);
    return gallery;
  }

  private async catchUp(stopping: AbortSignal): Promise<void> {
    for (const gallery of this.galleries.values()) await gallery.catchUp(stopping);
  }

  /** The old gallery answers until the new one is full. */
  private async swap(stopping: AbortSignal): Promise<void> {
    for (const population of await this.idPopulations()) {
      const name = populationName(population);
      if (this.galleries.get(name)?.liveModelId === population.liveModelId) continue;
      const gallery = await Gallery.open(this.ids, this.siteModels, population);
      await gallery.catchUp(stopping);
      if (stopping.aborted) return;
      this.galleries.set(name, gallery);
      log.info({ population: name, modelId: population.liveModelId }, 'An index of IDs is in use');
    }
  }

  private async idPopulations(): Promise<Population[]> {
    return (await this.populations.list()).filter(({ ids }) => ids);
  }
}
