import { Argument, type Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { idFrom } from './values';

const roleArgument = () => new Argument('<role>', 'help-desk, supervisor or auditor');
const requestArgument = () =>
  new Argument('<id>', "the request's id, from `paraph request list`").argParser(idFrom('paraph request list'));

export function addRoleCommands(program: Command): void {
  const roles = () => import('../commands/role');
  const role = program.command('role').description('list, give and take away roles');
  structured(role, 'list', 'list who holds which role').action(lazily(roles, 'list'));
  role
    .command('give <username>')
    .description('give a role, or replace the groups that it is limited to')
    .addArgument(roleArgument())
    .requiredOption('--group <name...>', 'the groups whose members the role applies to')
    .action(lazily(roles, 'give'));
  role
    .command('take <username>')
    .description('take a role away, and revoke the tokens and invitations that were issued under it')
    .addArgument(roleArgument())
    .action(lazily(roles, 'take'));

  const requests = () => import('../commands/request');
  const request = program.command('request').description('request and approve enrolments under the two-person rule');
  structured(request, 'list', 'list the open requests').action(lazily(requests, 'list'));
  structured(request, 'add <username>', "ask for a colleague's approval to enrol a person again")
    .requiredOption('--reason <text>', "why it is needed, and how you checked the person's identity")
    .action(lazily(requests, 'add'));
  structured(request, 'second', "approve a colleague's request")
    .addArgument(requestArgument())
    .action(lazily(requests, 'second'));
  request
    .command('cancel')
    .description('withdraw or decline a request')
    .addArgument(requestArgument())
    .action(lazily(requests, 'cancel'));
}
