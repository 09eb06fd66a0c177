import { VERSION } from '@paraph/service/version';
import { Command } from 'commander';
import { addAdministeringCommands } from './administering';
import { addDisputeCommands } from './disputes';
import { addEventCommands } from './events';
import { addFleetCommands } from './fleet';
import { addKeepingCommands } from './keeping';
import { addLanguageCommands } from './languages';
import { addMeasuringCommands } from './measuring';
import { addReceiptCommands } from './receipts';
import { addRoleCommands } from './roles';
import { addRollingOutCommands } from './rolling-out';
import { addRunningCommands } from './running';
import { addSigningInCommands } from './signing-in';
import { addSingleSignOnCommands } from './single-sign-on';

/** Every command and option of `paraph`. The manual's reference is generated from this too. */
export function createProgram(): Command {
  const program = new Command('paraph').description('Sign-in by gesture').version(VERSION).exitOverride();
  addRunningCommands(program);
  addSigningInCommands(program);
  addAdministeringCommands(program);
  addRollingOutCommands(program);
  addRoleCommands(program);
  addDisputeCommands(program);
  addFleetCommands(program);
  addSingleSignOnCommands(program);
  addReceiptCommands(program);
  addEventCommands(program);
  addLanguageCommands(program);
  addKeepingCommands(program);
  addMeasuringCommands(program);
  return program;
}
