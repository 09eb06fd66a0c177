import { Argument, type Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { idFrom } from './values';

const disputeArgument = () =>
  new Argument('<id>', "the dispute's id, from `paraph dispute list`").argParser(idFrom('paraph dispute list'));

export function addDisputeCommands(program: Command): void {
  const disputes = () => import('../commands/dispute');
  const dispute = program
    .command('dispute')
    .description('decide on account changes that people have reported as not theirs');
  structured(dispute, 'list', 'list the open disputes, and the credentials that each has suspended').action(
    lazily(disputes, 'list'),
  );
  dispute
    .command('remove')
    .description('close a dispute, and remove the suspended credentials')
    .addArgument(disputeArgument())
    .action(lazily(disputes, 'remove'));
  dispute
    .command('reinstate')
    .description('close a dispute, and let the suspended credentials work again')
    .addArgument(disputeArgument())
    .action(lazily(disputes, 'reinstate'));
}
