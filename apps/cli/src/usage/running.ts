import { Argument, type Command } from 'commander';
import { SERVICES } from '../server/services';
import { lazily } from './lazily';

export function addRunningCommands(program: Command): void {
  const code = () => import('../commands/up');
  program.commandsGroup('Run a site:');
  program
    .command('up')
    .description('run all five services in one process, with their data in $PARAPH_DATA')
    .option('--port <n>', 'the port to listen on (default: 8080)')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--lan [address]', 'also serve HTTPS on the local network, for phones and headsets')
    .action(lazily(code, 'up'));
  program
    .command('serve')
    .description('run one service, connected to $NATS_URL and $DATABASE_URL')
    .option('--port <n>', "the gateway's port (default: 8080), or another service's port for metrics and health checks")
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .addArgument(new Argument('<service>', 'the service to run').choices(Object.keys(SERVICES)))
    .action(lazily(code, 'serve'));
}
