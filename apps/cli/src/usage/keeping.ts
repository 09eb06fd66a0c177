import type { Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';

export function addKeepingCommands(program: Command): void {
  program.commandsGroup('Maintain a site:');
  structured(program, 'doctor', 'check a deployment, and say what to fix').action(
    lazily(() => import('../commands/doctor'), 'doctor'),
  );

  const backups = () => import('../commands/backup');
  structured(program, 'backup', 'write an encrypted backup; the site can keep running')
    .argument('[file]', 'a new file, or - for standard output (default: a name with the time in it)')
    .action(lazily(backups, 'backup'));
  program
    .command('restore')
    .description('restore a backup into an empty database, embedded or at $DATABASE_URL')
    .argument('<file>', 'the backup, or - for standard input')
    .option(
      '--allow-missing-revocations',
      'restore even if the record of erasures and revocations is lost, damaged or older than the backup',
    )
    .action(lazily(backups, 'restore'));

  const record = () => import('../commands/revocations');
  const revocations = program
    .command('revocations')
    .description('export and import the record of erasures and revocations, which a restore applies');
  revocations.command('export').description('print the record, which is encrypted').action(lazily(record, 'print'));
  revocations
    .command('import [file]')
    .description("merge an exported record, from a file or standard input, into this host's")
    .action(lazily(record, 'add'));

  program
    .command('clock')
    .description("tell the site that it can trust the host's clock")
    .command('confirm')
    .description('confirm that the clock is right, after it has jumped or the site was stopped for a long time')
    .action(lazily(() => import('../commands/clock'), 'confirm'));

  const keys = () => import('../commands/key');
  const key = program.command('key').description('export, import and rotate the site key');
  key
    .command('export [file]')
    .description('print the site key, or save it to a new file')
    .action(lazily(keys, 'exportKey'));
  key
    .command('import [file]')
    .description('read the site key from a file or standard input, before a restore')
    .option('--fingerprint <hex>', 'which key to import, if the file holds several retired ones')
    .action(lazily(keys, 'importKey'));
  structured(key, 'rotate', 'replace the site key and encrypt all data again; the site can keep running').action(
    lazily(keys, 'rotate'),
  );
}
