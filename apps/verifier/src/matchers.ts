import { Injectable } from '@nestjs/common';
import type { CredentialRef } from '@paraph/contracts';
import { methodNamed, taught, type Matcher, type Method } from '@paraph/methods';
import { ModelsRepository, type TemplateWithLessons } from '@paraph/store';
import { LRUCache } from 'lru-cache';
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

/** The time is also how long erased data can linger, unusable, in a verifier's memory. */
export const CACHE_LIMITS = { max: 1200, ttl: 15 * 60_000, ttlAutopurge: true };

@Injectable()
export class Matchers {
  private readonly cache = new LRUCache<string, OpenCredential>(CACHE_LIMITS);

  constructor(
    private readonly templates: Templates,
    private readonly models: ModelsRepository,
    private readonly siteModels: SiteModels,
  ) {}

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
    this.cache.set(id, opened);
    return opened;
  }

  forget(credentialId: string): void {
    this.cache.delete(credentialId);
  }
}
