import { spawn } from 'node:child_process';
import { Child, freePort } from './child';
import { onPath } from './find-servers.js';
import { canRun } from './needs.js';

const program = onPath('mailpit');

export const hasMailpit = canRun(
  'the tests of mail',
  program,
  'put mailpit, from conda-forge or its makers, on the PATH',
);

interface Mail {
  From: { Name: string; Address: string };
  To: { Name: string; Address: string }[];
  Cc: unknown[];
  Bcc: unknown[];
  Subject: string;
  Text: string;
  HTML: string;
}

/** A real SMTP server that keeps what it gets. It refuses any address outside example.org, as an unknown mailbox. */
export class Mailpit {
  private child?: Child;

  private constructor(
    private readonly smtpPort: number,
    private readonly httpPort: number,
  ) {}

  /** It has its ports, and is not running yet. */
  static async reserve(): Promise<Mailpit> {
    return new Mailpit(await freePort(), await freePort());
  }

  get env(): Record<string, string> {
    return { PARAPH_SMTP_URL: `smtp://127.0.0.1:${this.smtpPort}`, PARAPH_MAIL_FROM: 'sign-in@example.org' };
  }

  async start(): Promise<void> {
    const ports = ['--smtp', `127.0.0.1:${this.smtpPort}`, '--listen', `127.0.0.1:${this.httpPort}`];
    const offline = ['--disable-version-check', '--smtp-disable-rdns'];
    const mailboxes = ['--max', '0', '--smtp-allowed-recipients', '@example\\.org$'];
    this.child = new Child(spawn(program ?? 'mailpit', [...ports, ...offline, ...mailboxes]));
    await this.child.printed(/accessible via/);
  }

  async stop(): Promise<void> {
    await this.child?.stop();
  }

  async mailsTo(address: string): Promise<Mail[]> {
    const { messages } = (await this.get(`search?query=${encodeURIComponent(`to:${address}`)}`)) as {
      messages: { ID: string }[];
    };
    return Promise.all(messages.map(({ ID }) => this.get(`message/${ID}`) as Promise<Mail>));
  }

  private async get(path: string): Promise<unknown> {
    return (await fetch(`http://127.0.0.1:${this.httpPort}/api/v1/${path}`)).json();
  }
}
