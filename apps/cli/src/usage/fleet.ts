import { Option, type Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { wholeNumber, words } from './values';

function addGroups(program: Command): void {
  const code = () => import('../commands/group');
  const group = program.command('group').description('create groups, and put people in them');
  structured(group, 'add <name>', 'create a group').action(lazily(code, 'add'));
  structured(group, 'list', 'list groups').action(lazily(code, 'list'));
  structured(group, 'show <name>', "list a group's members").action(lazily(code, 'show'));
  structured(group, 'rename <name> <new-name>', 'rename a group').action(lazily(code, 'rename'));
  group
    .command('remove <name>')
    .description('delete a group; its members keep their accounts')
    .action(lazily(code, 'remove'));
  group
    .command('add-member <group> <username...>')
    .description('put people in a group')
    .action(lazily(code, 'addMembers'));
  group
    .command('remove-member <group> <username...>')
    .description('take people out of a group')
    .action(lazily(code, 'removeMembers'));
}

const withPoolSettings = (command: Command): Command =>
  command
    .option('--group <name...>', 'let only members of these groups sign in')
    .option('--everyone', 'let everyone sign in')
    .option('--no-everyone', 'let only members of its groups sign in (the default)')
    .option(
      '--identifier <kind...>',
      'how people say who they are: badge, security-key, card, id-gesture or username; devices start with the first in the list',
      words,
    )
    .option('--method <method...>', 'the sign-in methods to allow; devices start with the first in the list', words)
    .option('--strictness <level>', 'how closely a gesture must match: standard or strict')
    .option('--supplement <method...>', 'methods to ask for in addition to the passcode', words)
    .option('--no-supplement', 'ask for no additional method (the default)')
    .option('--badge-is-held', 'count a QR badge as a second factor')
    .option('--no-badge-is-held', 'let a QR badge only identify the person (the default)')
    .option('--device-session', "let one sign-in open all of a device's apps")
    .option('--no-device-session', 'ask for a sign-in in each app (the default)')
    .option('--idle-minutes <n>', 'sign a person out after this many idle minutes', wholeNumber)
    .option('--no-idle-minutes', "use the site's idle limit (the default)")
    .option('--network <cidr...>', 'the networks from which its start link works', words)
    .option('--no-network', 'let its start link work from any network (the default)');

function addPools(program: Command): void {
  const code = () => import('../commands/pool');
  const pool = program.command('pool').description('create and change pools of shared devices');
  withPoolSettings(structured(pool, 'add <name>', 'create a pool')).action(lazily(code, 'add'));
  withPoolSettings(
    structured(pool, 'set <name>', "change a pool's settings").option('--name <new name>', 'rename it'),
  ).action(lazily(code, 'set'));
  structured(pool, 'list', 'list pools').action(lazily(code, 'list'));
  structured(pool, 'show <name>', "print a pool's settings").action(lazily(code, 'show'));
  structured(pool, 'link <name>', 'print a start link; a device that opens it joins the pool')
    .option('--replace', "replace the pool's present link; devices that have joined keep working")
    .action(lazily(code, 'link'));
  structured(pool, 'revoke-link <name>', 'revoke the start link, and the devices that joined with it')
    .option('--earlier', 'also revoke the devices that joined with earlier links')
    .action(lazily(code, 'revokeLink'));
  pool
    .command('remove <name>')
    .description('delete a pool, and revoke its devices')
    .option('-y, --yes', 'do not ask first, even if it has devices')
    .action(lazily(code, 'remove'));
}

function addDevices(program: Command): void {
  const code = () => import('../commands/device');
  const device = program.command('device').description('list, register, share and revoke devices');
  const onOne = (name: string, description: string): Command =>
    device.command(name).description(description).argument('<device>', "the device's id or serial number");

  structured(device, 'list [username]', "list devices, or one person's")
    .option('--pool <name>', "list only this pool's devices")
    .option('--search <text>', 'list only devices with this text in their name or serial number')
    .addOption(
      new Option(
        '--order <order>',
        'the sort order; last-seen puts the device that has been unseen for longest first',
      ).choices(['name', 'last-seen']),
    )
    .action(lazily(code, 'list'));
  onOne('show', 'print a device and the keys of its apps')
    .option('--json', 'print the result as JSON')
    .action(lazily(code, 'show'));
  structured(device, 'add <pool> <serial>', 'register a shared device before it joins')
    .option('--name <name>', "the device's name (default: its serial number)")
    .action(lazily(code, 'add'));
  onOne('set', "change a device's name or serial number")
    .option('--name <name>', 'its new name')
    .option('--serial <number>', 'its new serial number')
    .action(lazily(code, 'set'));
  structured(device, 'share', 'make this terminal a shared device')
    .argument('[pool]', 'the pool to join, which is created if it does not exist', 'Terminals')
    .option('--group <name...>', 'if the pool is new, let only these groups sign in (default: everyone)')
    .action(lazily(code, 'share'));
  onOne('revoke', 'revoke a device, and bar its serial number from joining again').action(lazily(code, 'revoke'));
  onOne('restore', 'let a revoked device join again').action(lazily(code, 'restore'));
  onOne('forget', 'revoke and delete a device, so that its serial number can join as a new one').action(
    lazily(code, 'forget'),
  );
  onOne('vouch', 'let some apps on a device share their sign-ins, by vouching for their keys')
    .argument('<key...>', "the keys' ids, from `paraph device show`")
    .action(lazily(code, 'vouch'));
  onOne('revoke-key', 'revoke the key of one app on a device')
    .argument('<key>', "the key's id, from `paraph device show`")
    .action(lazily(code, 'revokeKey'));
}

function addConfiguration(program: Command): void {
  const code = () => import('../commands/apply');
  structured(program, 'apply', 'make groups, pools, apps, roles and policy match a YAML file')
    .argument('<file>', 'the YAML file, or - for standard input')
    .option('-y, --yes', 'make the changes without asking')
    .option('--dry-run', 'show the changes, and make none')
    .option('--prune', "also delete what the file's sections leave out")
    .action(lazily(code, 'apply'));
  structured(program, 'export', 'print the site as a file for `paraph apply`').action(lazily(code, 'exportSite'));
}

export function addFleetCommands(program: Command): void {
  addGroups(program);
  addPools(program);
  addDevices(program);
  addConfiguration(program);
}
