import type { Command } from 'commander';
import { lazily } from './lazily';

export function addLanguageCommands(program: Command): void {
  const code = () => import('../commands/language');
  program.commandsGroup('Languages:');
  const language = program.command('language').description('add a language, or correct its messages');
  language
    .command('show')
    .description("print a language's messages, as a file to start from")
    .argument('<tag>', 'a language tag, such as en or pl')
    .action(lazily(code, 'show'));
  language
    .command('check')
    .description('report the mistakes in a folder of language files')
    .argument('<folder>')
    .action(lazily(code, 'check'));
}
