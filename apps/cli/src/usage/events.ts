import type { Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { wholeNumber, words } from './values';

const TYPES = 'event types, or families such as device.*';

const withSettings = (command: Command): Command =>
  command
    .option('--type <types...>', `send only these ${TYPES}`, words)
    .option('--authorization-file <file>', 'a file that holds the value of the Authorization header to send');

function addWebhooks(program: Command): void {
  const code = () => import('../commands/webhook');
  const webhook = program.command('webhook').description('send signed events to a SIEM or another receiver');
  withSettings(
    structured(webhook, 'add <id> <url>', 'send all future events to a URL, and print the secret that signs them'),
  ).action(lazily(code, 'add'));
  withSettings(structured(webhook, 'set <id>', 'change, pause or resume a webhook'))
    .option('--url <url>', 'its new address')
    .option('--all-types', 'send every event')
    .option('--no-authorization', 'send no Authorization header')
    .option('--paused', 'pause it; its events are sent when it is resumed')
    .option('--no-paused', 'resume it')
    .action(lazily(code, 'set'));
  structured(webhook, 'list', 'list the webhooks, and say which are failing').action(lazily(code, 'list'));
  structured(webhook, 'test <id>', 'send a test event, and exit with 1 unless the receiver accepts it').action(
    lazily(code, 'test'),
  );
  structured(webhook, 'log <id>', "list a webhook's latest delivery attempts")
    .option('--limit <count>', 'how many to list', wholeNumber, 20)
    .action(lazily(code, 'log'));
  structured(
    webhook,
    'secret <id>',
    'replace the signing secret and print it; for a day, events are signed with the old one too',
  )
    .option('--compromised', 'stop signing with the old secret at once')
    .action(lazily(code, 'replaceSecret'));
  webhook
    .command('retry <id>')
    .description('try a failing webhook again now')
    .option('--skip <event>', 'skip the event with this id, which the receiver keeps refusing')
    .action(lazily(code, 'retry'));
  webhook.command('remove <id>').description('delete a webhook').action(lazily(code, 'remove'));
}

export function addEventCommands(program: Command): void {
  const code = () => import('../commands/events');
  program.commandsGroup('Events:');
  const events = program.command('events').description('read the feed of events');
  events
    .command('read')
    .description('print events as JSON lines, oldest first')
    .option('--cursor-file <file>', 'save the position in this file, and resume from it the next time')
    .option('--from-now', 'print only new events, unless a position has been saved')
    .option('--type <types...>', `print only these ${TYPES}`, words)
    .option('--follow', 'keep running, and print new events as they happen')
    .action(lazily(code, 'read'));
  structured(events, 'types', 'list the types of event').action(lazily(code, 'listTypes'));
  addWebhooks(program);
}
