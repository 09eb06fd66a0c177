import type { Request, Response } from '@paraph/client';
import { defaultMinimumAcr, withMetadata, type Acr, type MethodName } from '@paraph/contracts';
import { useState } from 'preact/hooks';
import { SupplementsField, type PolicyOptions } from '../admin/policy-options';
import { StrictnessField, strictnessIn } from '../admin/strictness-field';
import * as t from '../text';
import { Field, Tick, type Values } from '../ui/form';
import { MetadataFile, SamlFields, samlIn, type Metadata } from './saml-fields';
import { ApiAccessFields, ReleaseFields, tokenSettingsIn, type RegisteredApi } from './token-fields';

export type App = Response<'getClient'>;
type Grant = App['grants'][number];

const words = t.apps;

const GRANTS: Record<App['type'], Grant[]> = {
  web: ['code', 'refresh', 'device', 'client-credentials'],
  spa: ['code', 'refresh', 'device'],
  native: ['code', 'refresh', 'device', 'gesture'],
  entra: [],
  saml: [],
};

const Addresses = ({ app }: { app?: App }) => (
  <>
    <Field name="redirectUris" {...words.redirectUris} defaultValue={app?.redirectUris.join(' ')} optional />
    <Field name="postLogout" {...words.postLogout} defaultValue={app?.postLogoutRedirectUris.join(' ')} optional />
    <Field name="backchannel" {...words.backchannel} defaultValue={app?.backchannelLogoutUri} optional />
    <Tick name="allowHttp" {...words.allowHttp} defaultChecked={app?.allowHttp} />
  </>
);

const EntraIds = ({ app }: { app?: App }) => (
  <>
    <Field name="tenantId" label={words.tenantId} defaultValue={app?.entra?.tenantId} />
    <Field name="appId" label={words.appId} defaultValue={app?.entra?.appId} />
    <Field name="authority" label={words.authority} defaultValue={app?.entra?.authority} optional />
    <input type="hidden" name="redirectUris" value={app?.redirectUris.join(' ')} />
  </>
);

const LauncherFields = ({ app }: { app?: App }) => (
  <>
    <Field name="launchUrl" {...t.launcher.launchUrl} defaultValue={app?.launchUrl} optional />
    <Tick name="unlisted" label={t.launcher.unlisted} defaultChecked={app?.unlisted} />
  </>
);

/** A group that the app names stays listed after it is gone, since saving without it could open the app to everyone. */
const Policy = ({ app, minimumAcr, groups, supplements, site }: PolicyOptions & { app?: App; minimumAcr: Acr }) => (
  <>
    <fieldset>
      <legend>{words.groups}</legend>
      {[...new Set([...(app?.groups ?? []), ...groups.map(({ name }) => name)])].map((name) => (
        <Tick key={name} name="groups" value={name} label={name} defaultChecked={app?.groups.includes(name)} />
      ))}
      <small>{words.groupsHint}</small>
    </fieldset>
    <Tick key={minimumAcr} name="personal" label={words.personalOnly} defaultChecked={minimumAcr === 'personal'} />
    <StrictnessField current={app?.strictness} site={site.strictness} />
    <SupplementsField offered={supplements} current={app?.supplements} />
  </>
);

export type AppOptions = PolicyOptions & { apis: RegisteredApi[] };

export function AppFields({ app, apis, ...options }: AppOptions & { app?: App }) {
  const [type, setType] = useState(app?.type ?? 'web');
  // Metadata fills in fields, which are drawn anew for each file.
  const [filled, setFilled] = useState<{ from?: Metadata; count: number }>({ count: 0 });
  const shown = type === 'saml' && filled.from ? { ...app, ...withMetadata(app, filled.from) } : app;
  const granted = app?.grants ?? ['code', 'refresh'];
  return (
    <>
      {!app && <Field name="id" label={words.id} maxLength={100} />}
      <Field name="name" {...words.name} maxLength={100} defaultValue={app?.name} optional />
      <fieldset onChange={({ target }) => setType((target as HTMLInputElement).value as App['type'])}>
        <legend>{words.type}</legend>
        {Object.entries(words.types).map(([value, label]) => (
          <Tick key={value} type="radio" name="type" value={value} label={label} defaultChecked={value === type} />
        ))}
      </fieldset>
      {type === 'saml' && <MetadataFile onRead={(from) => setFilled({ from, count: filled.count + 1 })} />}
      {type === 'saml' ? (
        <SamlFields key={filled.count} app={shown} />
      ) : type === 'entra' ? (
        <EntraIds key={type} app={app} />
      ) : (
        <Addresses app={app} />
      )}
      {type !== 'saml' && (
        <fieldset>
          <legend>{words.may}</legend>
          {GRANTS[type].map((grant) => (
            <Tick
              key={grant}
              name="grants"
              value={grant}
              label={words.grants[grant]}
              defaultChecked={granted.includes(grant)}
            />
          ))}
          {type === 'web' && (
            <Tick name="withoutPkce" label={words.withoutPkce} defaultChecked={app?.requirePkce === false} />
          )}
          {type === 'web' && <Tick name="approvals" label={words.approvals} defaultChecked={app?.approvals} />}
          {type !== 'entra' && <Tick name="secondFactor" {...words.secondFactor} defaultChecked={app?.secondFactor} />}
          <Tick name="selfEnrolment" {...words.selfEnrolment} defaultChecked={app?.selfEnrolment} />
        </fieldset>
      )}
      {type === 'web' && (
        <Field
          name="approvalCallbackUri"
          label={words.approvalCallback}
          defaultValue={app?.approvalCallbackUri}
          optional
        />
      )}
      {type !== 'entra' && <LauncherFields app={app} />}
      <Policy app={app} minimumAcr={app?.minimumAcr ?? defaultMinimumAcr({ ...shown, type })} {...options} />
      <ReleaseFields key={`release ${filled.count}`} app={shown} isSaml={type === 'saml'} />
      {GRANTS[type].length > 0 && <ApiAccessFields {...{ app, apis }} />}
    </>
  );
}

export function appIn(values: Values): Request<'createClient'> {
  const { ticked } = values;
  const text = (name: string) => values.text(name).trim() || undefined;
  const list = (name: string) => text(name)?.split(/\s+/) ?? [];
  const isTicked = (name: string) => ticked(name).length > 0;
  const type = text('type') as App['type'];
  const entra = { tenantId: text('tenantId') ?? '', appId: text('appId') ?? '', authority: text('authority') };
  return {
    id: values.text('id'),
    type,
    name: text('name'),
    entra: type === 'entra' ? entra : undefined,
    saml: type === 'saml' ? samlIn(values) : undefined,
    launchUrl: text('launchUrl'),
    unlisted: isTicked('unlisted') || undefined,
    redirectUris: list('redirectUris'),
    postLogoutRedirectUris: list('postLogout'),
    backchannelLogoutUri: text('backchannel'),
    allowHttp: isTicked('allowHttp'),
    ...tokenSettingsIn(values),
    grants: ticked('grants') as Grant[],
    requirePkce: !isTicked('withoutPkce'),
    secondFactor: isTicked('secondFactor'),
    selfEnrolment: isTicked('selfEnrolment'),
    approvals: isTicked('approvals') || undefined,
    approvalCallbackUri: text('approvalCallbackUri'),
    groups: ticked('groups'),
    minimumAcr: isTicked('personal') ? 'personal' : 'shared',
    strictness: strictnessIn(values),
    supplements: ticked('supplements') as MethodName[],
  };
}
