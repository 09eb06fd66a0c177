import { Inject, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { Chore, log, revocationsFolderOf, SETTINGS, type Settings } from '@paraph/service';
import { RevocationsRepository, Transactions, type RevocationFile } from '@paraph/store';
import type { RequestHandler, Response } from 'express';

const COPY_EVERY_MS = 1000;

/**
 * Keeps the record of erasures and revocations in a file, where no restore rolls it back. Each gateway copies every entry,
 * so any one gateway's file is enough, and gateways on one host may share a file.
 */
@Injectable()
export class RevocationRecord implements BeforeApplicationShutdown {
  private readonly chore = new Chore('Writing the record of revocations', COPY_EVERY_MS, () => this.copyNews());
  private readonly file: RevocationFile;
  /** How far the file has followed the database, and its size then. */
  private copied?: { revision: number; sizeBytes: number };

  constructor(
    private readonly revocations: RevocationsRepository,
    private readonly transactions: Transactions,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.file = revocations.fileIn(revocationsFolderOf(settings));
  }

  /** Holds back the answer to a change by a person, an admin or a directory until what it revoked is on the disk. */
  readonly beforeAnswering: RequestHandler = (request, response, next) => {
    // An app's calls change only sessions and tokens, which are not in the record because a restore ends them all.
    if (request.method !== 'GET' && request.headers.authorization && !request.url.startsWith('/oidc/')) {
      const end = response.end.bind(response) as (...parts: unknown[]) => Response;
      response.end = (...parts: unknown[]) => {
        void this.flush().then(() => end(...parts));
        return response;
      };
    }
    next();
  };

  /** It comes before anything else reads the database. A gateway that cannot keep the record does not start. */
  async open(): Promise<void> {
    await this.reconcile().catch((cause: unknown) => {
      if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
      const fault = `the record of erasures and revocations cannot be kept at ${this.file.path}`;
      throw new Error(`PARAPH_REVOCATIONS: ${fault}`, { cause });
    });
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.flush();
    await this.chore.stop();
  }

  private flush(): Promise<void> {
    return this.chore.runOnce();
  }

  private async copyNews(): Promise<void> {
    if (!this.copied) return;
    const [{ entries, revision }, sizeBytes] = await Promise.all([
      this.revocations.since(this.copied.revision),
      this.file.sizeBytes(),
    ]);
    const hasGoneBack = revision < this.copied.revision || (sizeBytes ?? 0) < this.copied.sizeBytes;
    if (hasGoneBack) return this.reconcile();
    if (entries.length) await this.file.append(entries);
    this.copied = { revision, sizeBytes: (entries.length ? await this.file.sizeBytes() : sizeBytes) ?? 0 };
  }

  /** Gives the database and the file what only the other has. The file is ahead after a restore by Postgres's own tools. */
  private async reconcile(): Promise<void> {
    const { revocations, file } = this;
    const { path } = file;
    const record = await file.read();
    if (record ? record.isDamaged : (await revocations.paths()).includes(path))
      log.warn({ path }, 'The record of revocations was missing or damaged, and is written anew from the database');
    if (record?.entries.length) {
      const undone = await this.transactions.run(
        async () => (await revocations.merge(record.entries)) && revocations.apply(),
      );
      if (undone) log.warn({ undone }, 'The database was behind the record of revocations, which has been applied');
    }
    const { entries, revision } = await revocations.since();
    await file.replace(entries);
    await revocations.notePath(path);
    this.copied = { revision, sizeBytes: (await file.sizeBytes()) ?? 0 };
  }
}
