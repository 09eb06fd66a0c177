import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { demoKioskOrigin } from '@paraph/contracts';
import { announceLocalServer, NEST_OPTIONS, withRuntime, type RunningService, type Runtime } from '@paraph/service';
import { noteAddress } from './audit/note-address';
import { ApiRouter } from './flows/access/api-router';
import { Senders } from './flows/access/senders';
import { FirstAdmin } from './flows/enrolment/first-admin';
import { RevocationRecord } from './flows/upkeep/revocation-record';
import { GatewayModule } from './gateway.module';
import { admission } from './http/admission';
import { apiHeaders } from './http/api-headers';
import { expressApp } from './http/express-app';
import { jsonBody } from './http/json-body';
import { listen } from './http/listen';
import { observation } from './http/observation';
import { ProblemFilter } from './http/problem.filter';
import { listenOnLan, type Lan } from './http/pages/lan';
import { pages } from './http/pages/pages';
import { Languages } from './site/languages';
import { Site } from './site/site';

export interface RunningGateway extends RunningService {
  publicUrl: string;
  lan?: Lan;
  /** While the site has no admin. */
  firstAdminLink?: string;
}

export async function start(runtime: Runtime): Promise<RunningGateway> {
  const { settings } = runtime;
  const languages = new Languages(settings);
  const listener = await listen(settings.PARAPH_HOST, settings.PARAPH_PORT);
  const lan = await listenOnLan(settings);
  const publicUrl = settings.PARAPH_PUBLIC_URL ?? `http://localhost:${listener.port}`;
  const site = new Site(languages, publicUrl, lan?.url, settings.PARAPH_DEMO ? demoKioskOrigin(publicUrl) : undefined);

  const handler = expressApp(settings.PARAPH_TRUSTED_PROXIES);
  handler.use('/v1', apiHeaders);
  handler.use(observation, admission(settings.PARAPH_MAX_REQUESTS));
  handler.use(
    '/v1',
    jsonBody((request, field) => app.get(Senders).identify(request, field)),
  );
  handler.use(pages(settings, languages), noteAddress);
  const app = await NestFactory.create(withRuntime(GatewayModule.of(site), runtime), new ExpressAdapter(handler), {
    ...NEST_OPTIONS,
    bodyParser: false,
  });
  const revocations = app.get(RevocationRecord);
  await revocations.open();
  handler.use(revocations.beforeAnswering, app.get(ApiRouter).build());
  await app.useGlobalFilters(new ProblemFilter()).init();

  await announceLocalServer(settings.PARAPH_DATA, { url: listener.localUrl, token: site.hostToken });
  const firstAdmin = await app.get(FirstAdmin).invite();
  const listeners = lan ? [listener, lan] : [listener];
  for (const each of listeners) each.serve(handler);
  return {
    publicUrl: site.publicUrl,
    lan,
    firstAdminLink: firstAdmin?.link,
    async close() {
      await Promise.all(listeners.map((each) => each.close(settings.PARAPH_DRAIN_SECONDS * 1000)));
      await app.close();
    },
  };
}
