import { Link } from 'lucide-preact';
import { DeviceRow } from '../account/rows';
import { useSession } from '../session/session';
import * as t from '../text';
import { Loaded, useLoad } from '../ui/loaded';
import { Asks } from '../ui/opens';
import { Paged } from '../ui/paged';
import { Secret } from '../ui/secret';
import { Row, Rows, Section } from '../ui/section';
import { loadPolicyOptions, type PolicyOptions } from './policy-options';
import { PoolFields, poolIn, type Pool } from './pool-fields';
import { ShownOnce } from './shown-once';

const words = t.admin.pools;

function OnePool({ pool, options, reload }: { pool: Pool; options: PolicyOptions; reload: () => void }) {
  const { call } = useSession();
  const { id, name, everyone, groupIds, strictness, supplements, networks, hasToken } = pool;
  const groupNames = options.groups.filter((group) => groupIds.includes(group.id)).map((group) => group.name);
  const asks = [t.admin.strictness[strictness].label, ...supplements.map((method) => t.wordsFor({ method }).name)];
  return (
    <Section
      title={name}
      about={[words.audience(everyone, groupNames), ...asks].join(' · ')}
      actions={
        <>
          <Asks
            label={t.lists.edit}
            submit={t.shell.save}
            run={({ changed }) => call('updatePool', { id, ...changed(poolIn) })}
            onClosed={reload}
          >
            <PoolFields pool={pool} {...options} />
          </Asks>
          <Asks danger {...words.remove(name)} run={() => call('deletePool', { id })} onClosed={reload} />
        </>
      }
    >
      <ul class="rows">
        <Row icon={Link} name={words.link} facts={[hasToken ? words.linkWorks(networks) : words.noLink]}>
          <Asks
            class="quiet"
            {...words.newLink}
            run={() => call('issuePoolToken', { id })}
            then={({ link, poolToken }, close) => (
              <ShownOnce {...words.shownLink} value={link} scannable onDone={close}>
                <small>{words.token}</small>
                <Secret value={poolToken} />
              </ShownOnce>
            )}
            onClosed={reload}
          />
          {hasToken && (
            <Asks
              class="quiet"
              danger
              {...words.revokeLink}
              run={() => call('revokePoolToken', { id })}
              onClosed={reload}
            />
          )}
        </Row>
      </ul>
      <Paged version={pool} load={(after) => call('listDevices', { poolId: id, after, limit: 10 })}>
        {(devices, reloadDevices) => (
          <Rows of={devices}>
            {(device) => (
              <DeviceRow
                key={device.id}
                device={device}
                remove={() => call('revokeDevice', { id: device.id })}
                onRemoved={reloadDevices}
              />
            )}
          </Rows>
        )}
      </Paged>
    </Section>
  );
}

export default function Pools() {
  const { call } = useSession();
  const loading = useLoad(async () => {
    const [{ items: pools }, options] = await Promise.all([call('listPools'), loadPolicyOptions(call)]);
    return { pools, options };
  });
  const { reload } = loading;
  return (
    <Loaded of={loading}>
      {({ pools, options }) => (
        <>
          <Section
            title={t.admin.tabs.pools}
            about={words.about}
            actions={
              <Asks
                class="primary"
                {...words.create}
                run={(values) => call('createPool', poolIn(values))}
                onClosed={reload}
              >
                <PoolFields {...options} />
              </Asks>
            }
          />
          {pools.map((pool) => (
            <OnePool key={pool.id} {...{ pool, options, reload }} />
          ))}
        </>
      )}
    </Loaded>
  );
}
