import { InvalidArgumentError, type Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { idFrom } from './values';

function field(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Give a label and a value, such as "Dose=5 mg".');
  return [...earlier, [text.slice(0, at), text.slice(at + 1)]];
}

const files = (file: string, earlier: string[] = []): string[] => [...earlier, file];

export function addReceiptCommands(program: Command): void {
  const code = () => import('../commands/receipt');
  program.commandsGroup('Approvals:');
  const receipt = program
    .command('receipt')
    .description('verify the receipts of approvals, and manage the keys that sign them');
  structured(receipt, 'verify', 'verify a receipt and print it, and exit with 1 unless it is valid')
    .argument('<file>', 'the receipt, or - for standard input')
    .option('--keys <file>', "a saved key set, to check offline; may be repeated (default: the site's own)", files)
    .option(
      '--field <label=value>',
      'require a field to have this value; repeat it for each field, also for those that share a label',
      field,
    )
    .option('--document <file>', 'require the receipt to cover this document')
    .option('--app <id>', 'require the receipt to have been issued to this client')
    .action(lazily(code, 'verify'));
  structured(receipt, 'keys', 'list the keys; --json prints the key set to save').action(lazily(code, 'listKeys'));
  structured(receipt, 'rotate', 'sign with a new key; earlier receipts stay valid').action(lazily(code, 'rotate'));
  structured(receipt, 'compromise', 'permanently mark a key as leaked, which makes all of its receipts invalid')
    .argument('<id>', "the key's id, from `paraph receipt keys`", idFrom('paraph receipt keys'))
    .action(lazily(code, 'compromise'));
}
