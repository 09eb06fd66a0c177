import type { ServiceName } from '@paraph/contracts';
import type { RunningGateway } from '@paraph/gateway';
import { readSettings } from '@paraph/service/host';
import { describeLan, lanAddress } from '../server/lan';
import { lockFolder } from '../server/lock-folder';
import { runServices } from '../server/process';
import { SERVICES } from '../server/services';

export interface ListenOptions {
  port?: string;
  host?: string;
  lan?: string | true;
}

const settingsWith = ({ port, host, lan }: ListenOptions, prefix = 'PARAPH') =>
  readSettings({
    ...process.env,
    ...(port && { [`${prefix}_PORT`]: port }),
    ...(host && { [`${prefix}_HOST`]: host }),
    ...(lan && { PARAPH_LAN_ADDRESS: lan === true ? lanAddress() : lan }),
  });

function greet({ publicUrl, lan, firstAdminLink }: RunningGateway): void {
  const ownLink = lan ? firstAdminLink?.replace(lan.url, publicUrl) : firstAdminLink;
  const invitation = ownLink ? `\n\nOpen this link to enrol as its first admin:\n\n  ${ownLink}\n` : '';
  // One write, so that a script which waits for "is ready" has the link too.
  console.log(`Paraph is ready at ${publicUrl}${invitation}`);
  if (lan) console.log(describeLan(lan, firstAdminLink));
}

export async function up(options: ListenOptions): Promise<void> {
  const settings = settingsWith(options);
  settings.PARAPH_DEMO ??= true;
  lockFolder(settings.PARAPH_DATA);
  await runServices(Object.keys(SERVICES) as ServiceName[], settings, (gateway) => {
    if (gateway) greet(gateway);
    if (gateway && settings.PARAPH_DEMO)
      console.log(
        `A demo app signs in through OpenID Connect at ${gateway.publicUrl}/demo, where you can also try a kiosk.`,
      );
    console.log(
      `Its data is in ${settings.PARAPH_DATA}. \`npx paraph --help\` lists the commands, and Ctrl-C stops it.`,
    );
  });
}

export async function serve(name: ServiceName, options: ListenOptions): Promise<void> {
  // The private port is the only one that the other services have.
  const settings = settingsWith(options, name === 'gateway' ? 'PARAPH' : 'PARAPH_METRICS');
  if (!settings.NATS_URL) throw new Error('NATS_URL: is needed to run a service on its own');
  if (!settings.DATABASE_URL && name !== 'preprocess')
    throw new Error(`DATABASE_URL: is needed to run the ${name} on its own`);
  await runServices([name], settings, (gateway) => (gateway ? greet(gateway) : console.log(`The ${name} is ready`)));
}
