import { RECEIPT_TYPE } from '@paraph/contracts';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { verifyReceipt } from './verify';

const pairsIn = (texts) => texts.map((text) => text.split('='));

async function resultOf(signed, expected) {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const content = { title: 'Give morphine', fields: pairsIn(signed).map(([label, value]) => ({ label, value })) };
  const claims = { iss: 'site', aud: 'ward', jti: '1', iat: 0, app_name: 'Ward', content, signatures: [] };
  const receipt = await new SignJWT(claims)
    .setProtectedHeader({ alg: 'ES256', typ: RECEIPT_TYPE, kid: 'key' })
    .sign(privateKey);
  const keys = [{ ...(await exportJWK(publicKey)), kid: 'key' }];
  return (await verifyReceipt(receipt, [{ keys, compromised: [] } as never], { fields: pairsIn(expected) })).result;
}

it.each([
  [['Bed=4', 'Dose=5'], ['Dose=5'], 'valid'],
  [['Bed=4', 'Dose=5'], ['Dose=5', 'Bed=4'], 'valid'],
  [['Bed=4'], ['Dose=5'], 'differs'],
  [['Dose=5', 'Dose=50'], ['Dose=5'], 'differs'],
  [['Dose=5', 'Dose=50'], ['Dose=50'], 'differs'],
  [['Dose=5', 'Dose=5'], ['Dose=5'], 'differs'],
  [['Dose=5'], ['Dose=5', 'Dose=5'], 'differs'],
  [['Dose=5', 'Dose=50'], ['Dose=50', 'Dose=5'], 'differs'],
  [['Dose=5', 'Dose=50'], ['Dose=5', 'Dose=50'], 'valid'],
])('a receipt for %j, expected to say %j, is %s', async (signed, expected, result) => {
  expect(await resultOf(signed, expected)).toBe(result);
});
