import { jest } from '@jest/globals';
import { methodNamed } from '@paraph/methods';
import { Matchers } from './matchers';
import { SiteModels } from './site-models';

it("matches with the live site model of the credential's own sensor, and with its successor", async () => {
  const method = methodNamed('drawn-pin');
  const matcher = jest.spyOn(method, 'matcher').mockImplementation(() => undefined);
  const slot = { method: method.name, kind: 'digits', sensor: 'finger' };
  const populations = [
    { ...slot, liveModelId: 1 },
    { ...slot, sensor: 'mouse', liveModelId: 2 },
  ];
  const store = {
    populations: { list: async () => populations },
    siteModels: { open: async (id) => ({ id }) },
    templates: {
      find: async () => ({ ...slot, version: 1, format: method.format, record: {}, lessons: [], sizeBytes: 1 }),
    },
    models: { find: async () => undefined },
  };
  const siteModels = new SiteModels(store.populations, store.siteModels);
  const matchers = new Matchers(store.templates, store.models, siteModels, { PARAPH_VERIFIER_CACHE_MB: 1 });

  for (const liveModelId of [1, 1, 1, 3, 3]) {
    populations[0].liveModelId = liveModelId;
    await siteModels.onApplicationBootstrap();
    await matchers.open({ id: 'one', templateVersion: 1, modelVersion: 0 });
  }
  await siteModels.beforeApplicationShutdown();
  expect(matcher.mock.calls.map(([, { siteModel }]) => siteModel)).toEqual([{ id: 1 }, { id: 1 }, { id: 3 }]);
});
