import { Link } from 'lucide-preact';
import { useSession } from '../session/session';
import * as t from '../text';
import { Tick, type Values } from '../ui/form';
import { Asks } from '../ui/opens';
import { Screen } from '../ui/screen';
import { Secret } from '../ui/secret';
import { Row } from '../ui/section';
import type { Pool } from './pool-fields';
import { ShownOnce } from './shown-once';

const words = t.admin.poolLink;

function Revoke({ pool: { id, hasToken, registered }, reload }: { pool: Pool; reload: () => void }) {
  const { call } = useSession();
  const { byThisToken, byEarlierTokens } = registered;
  const revoke = ({ text }: Values) =>
    call('revokePoolToken', { id, devices: !hasToken || text('earlier') ? 'any-token' : 'this-token' });
  return (
    <Asks
      class="quiet"
      danger
      {...(hasToken ? words.revoke(byThisToken) : words.revokeEarlier(byEarlierTokens))}
      run={revoke}
      then={({ revokedDevices }, close) => (
        <Screen {...words.revoked(revokedDevices)}>
          <button class="primary" onClick={close}>
            {t.pad.done}
          </button>
        </Screen>
      )}
      onClosed={reload}
    >
      {hasToken && byEarlierTokens > 0 && <Tick name="earlier" label={words.alsoEarlier(byEarlierTokens)} />}
    </Asks>
  );
}

export function PoolLink({ pool, reload }: { pool: Pool; reload: () => void }) {
  const { call } = useSession();
  const { id, hasToken, networks, registered } = pool;
  return (
    <Row icon={Link} name={words.title} facts={[hasToken ? words.works(networks) : t.lists.none]}>
      <Asks
        class="quiet"
        {...(hasToken ? words.replace : words.create)}
        run={() => call('issuePoolToken', { id })}
        then={({ link, poolToken }, close) => (
          <ShownOnce {...words.shown} value={link} scannable onDone={close}>
            <small>{words.token}</small>
            <Secret value={poolToken} />
          </ShownOnce>
        )}
        onClosed={reload}
      />
      {(hasToken || registered.byEarlierTokens > 0) && <Revoke {...{ pool, reload }} />}
    </Row>
  );
}
