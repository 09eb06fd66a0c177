import { Inject, Injectable } from '@nestjs/common';
import type { CredentialRef } from '@paraph/contracts';
import { methodNamed, taught, type Matcher, type Method } from '@paraph/methods';
import { SETTINGS, type Settings } from '@paraph/service';
import { ModelsRepository, type TemplateWithLessons } from '@paraph/store';
import { LRUCache } from 'lru-cache';
import { cacheLimits, OBJECT_BYTES } from './cache-limits';
import { SiteModels } from './site-models';
import { Templates } from './templates';

/** A credential, decrypted and ready to match. */
export interface OpenCredential {
  /** Without its template and lessons, of which `match` keeps what it needs. */
  stored: TemplateWithLessons;
  modelVersion: number;
  siteModel: unknown;
  method: Method;
  match: Matcher<unknown>;
}

/** A matcher is about so many objects, beside the bytes that it was made from. */
const OBJECTS_PER_MATCHER = 40;
const SMALL_MATCHER_BYTES = 20_000;

const sizeOf = ({ matcherExpansion = 2 }: Method, storedBytes: number): number =>
  Math.ceil(matcherExpansion * storedBytes) + OBJECTS_PER_MATCHER * OBJECT_BYTES;

@Injectable()
export class Matchers {
  private readonly cache: LRUCache<string, OpenCredential>;
  /**
   * A credential is cached only when it is opened for the second time in a short while. In a rush, most people do not come
   * back before their entry would be pushed out, and keeping it would only make work for the garbage collector.
   */
  private readonly latelyOpened: LRUCache<string, true>;

  constructor(
    private readonly templates: Templates,
    private readonly models: ModelsRepository,
    private readonly siteModels: SiteModels,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.cache = new LRUCache(cacheLimits(settings, 'matchers'));
    this.latelyOpened = new LRUCache({ max: Math.ceil(this.cache.maxSize / SMALL_MATCHER_BYTES) });
  }

  /** Gives the credential at the versions that the request names, or later ones; nothing if it has just been revoked. */
  async open({ id, templateVersion, modelVersion }: CredentialRef): Promise<OpenCredential | undefined> {
    const cached = this.cache.get(id);
    const isCurrent = cached && cached.stored.version >= templateVersion && cached.modelVersion >= modelVersion;
    if (isCurrent && cached.siteModel === this.siteModels.for(cached.stored)) return cached;

    const [stored, trained] = await Promise.all([this.templates.find(id), this.models.find(id)]);
    if (!stored) return undefined;
    const method = methodNamed(stored.method);
    const model = trained?.format === method.modelFormat ? trained.model : undefined;
    const siteModel = this.siteModels.for(stored);
    const match = method.matcher(taught(method, stored.record.template, stored.lessons), { model, siteModel });
    const facts = { ...stored, lessons: [], record: { ...stored.record, template: undefined } };
    const opened = { stored: facts, modelVersion: trained?.version ?? 0, siteModel, method, match };
    const size = sizeOf(method, stored.sizeBytes + (trained?.sizeBytes ?? 0));
    if (cached ?? this.latelyOpened.has(id)) this.cache.set(id, opened, { size });
    this.latelyOpened.set(id, true);
    return opened;
  }

  forget(credentialId: string): void {
    this.cache.delete(credentialId);
  }
}
