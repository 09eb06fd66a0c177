import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readClientsFile } from './clients-file';

const SECRET = 'x'.repeat(32);
const wiki = { id: 'wiki', redirectUris: ['https://wiki.example.com/back'], secret: SECRET };

it('reads YAML and JSON alike, and an empty file as no clients', () => {
  const yaml = `- id: wiki\n  secret: ${SECRET}\n  redirectUris: [https://wiki.example.com/back]`;
  expect(readClientsFile(yaml)).toEqual(readClientsFile(JSON.stringify([wiki])));
  expect(readClientsFile(yaml).clients).toMatchObject([
    { secret: SECRET, settings: { type: 'web', requirePkce: true } },
  ]);
  expect(readClientsFile('# none yet')).toEqual({ apis: [], clients: [] });
});

it("takes a SAML app's metadata, under what its entry says", () => {
  const folder = mkdtempSync(join(tmpdir(), 'paraph-metadata-'));
  const entry = { id: 'ehr', metadataFile: join(folder, 'ehr.xml'), saml: { nameId: 'username' } };
  writeFileSync(
    entry.metadataFile,
    `<EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="urn:ehr">
      <SPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
        <NameIDFormat>urn:oasis:names:tc:SAML:2.0:nameid-format:transient</NameIDFormat>
        <AssertionConsumerService Binding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST" Location="https://ehr.example.org/acs"/>
      </SPSSODescriptor></EntityDescriptor>`,
  );
  expect(readClientsFile(JSON.stringify([entry])).clients[0].settings).toMatchObject({
    type: 'saml',
    redirectUris: ['https://ehr.example.org/acs'],
    saml: { entityId: 'urn:ehr', nameId: 'username' },
  });
  expect(() => readClientsFile(JSON.stringify([entry, { ...entry, id: 'copy' }]))).toThrow('the entity id urn:ehr');
  rmSync(folder, { recursive: true });
});

it.each([
  [{}, 'personal'],
  [{ saml: { entityId: 'urn:ehr', logoutUri: 'https://ehr.example.org/slo' } }, 'personal'],
  [{ backchannelLogoutUri: 'https://ehr.example.org/soap' }, 'shared'],
  [{ minimumAcr: 'shared' }, 'shared'],
  [{ type: 'spa', saml: undefined }, 'shared'],
])('keeps a SAML app with no SOAP logout off shared devices, unless told otherwise: %j', (settings, minimumAcr) => {
  const ehr = { id: 'ehr', type: 'saml', redirectUris: ['https://ehr.example.org/acs'], saml: { entityId: 'urn:ehr' } };
  expect(readClientsFile(JSON.stringify([{ ...ehr, ...settings }])).clients[0].settings.minimumAcr).toBe(minimumAcr);
});

it.each([
  [{ wiki }, 'must be a list'],
  [{ apis: [{ id: 'orders', resource: 'orders', scopes: ['read'] }] }, 'API 1: resource: must be an absolute URI'],
  [{ apis: ['a', 'b'].map((id) => ({ id, resource: 'urn:a', scopes: ['read'] })) }, 'two APIs have the resource urn:a'],
  [[wiki, wiki], 'two clients have the id wiki'],
  [[wiki, { ...wiki, id: 'other', secret: 'short' }], 'client 2: secret: needs 32'],
  [[{ ...wiki, type: 'spa' }], 'only a client of type web'],
  [[{ ...wiki, group: ['Staff'] }], 'group: unknown field'],
  [[{ ...wiki, secretFile: '/no/such/file' }], '/no/such/file'],
])('names the fault in %j', (clients, message) => {
  expect(() => readClientsFile(JSON.stringify(clients))).toThrow(message);
});

it('does not quote a line that it cannot parse', () => {
  expect(() => readClientsFile(`- id: wiki\n  secret: "${SECRET}`)).toThrow(
    /^PARAPH_CLIENTS: line 2 is not valid YAML$/,
  );
});
