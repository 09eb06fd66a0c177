import { Injectable } from '@nestjs/common';
import type { CredentialRef } from '@paraph/contracts';
import { methodNamed, taught, type Matcher, type Method } from '@paraph/methods';
import {
  ModelsRepository,
  TracesRepository,
  type TemplateWithLessons,
  type Traced,
} from '@paraph/store';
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
  /** The accepted sign-ins that this replica knows of, oldest first. */
  recent: Traced[];
}

const CACHED_CREDENTIALS = 1200;

/** Also how long an erased template can linger, unusable, in a verifier's memory. */
const CACHED_MS = 15 * 60_000;

@Injectable()
export class Matchers {
  private readonly cache = new LRUCache<string, OpenCredential>({
    max: CACHED_CREDENTIALS,
    ttl: CACHED_MS,
    ttlAutopurge: true,
  });

  constructor(
    private readonly templates: Templates,
    private readonly models: ModelsRepository,
    private readonly traces: TracesRepository,
    private readonly siteModels: SiteModels,
  ) {}

  /** Gives the credential at the versions that the request names, or later ones; nothing if it has just been revoked. */
  async open({ id, templateVersion, modelVersion }: CredentialRef): Promise<OpenCredential | undefined> {
    const cached = this.cache.get(id);
    const isCurrent = cached && cached.stored.version >= templateVersion && cached.modelVersion >= modelVersion;
    if (isCurrent && cached.siteModel === this.siteModels.for(cached.stored)) return cached;

    const [stored, trained, recent] = await Promise.all([
      this.templates.find(id),
      this.models.find(id),
      cached?.recent ?? this.traces.since(id, 0),
    ]);
    if (!stored) return undefined;
    const method = methodNamed(stored.method);
    const model = trained?.format === method.modelFormat ? trained.model : undefined;
    const siteModel = this.siteModels.for(stored);
    const match = method.matcher(taught(method, stored.record.template, stored.lessons), { model, siteModel });
    const facts = { ...stored, lessons: [], record: { ...stored.record, template: undefined } };
    const opened = { stored: facts, modelVersion: trained?.version ?? 0, siteModel, method, match, recent };
    this.cache.set(id, opened);
    return opened;
  }

  forget(credentialId: string): void {
    this.cache.delete(credentialId);
  }
}
