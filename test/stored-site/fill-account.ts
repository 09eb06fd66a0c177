import assert from 'node:assert/strict';
import { eventually, type Member, type TestSite } from '../site';
import { SoftwareKey } from '../site/passkeys';
import { identityOf } from './tokens';

const TEXTS = { en: 'The ward keeps your gestures.', de: 'Die Station speichert Ihre Gesten.' };

/** A person's passkey, language, consent, notices and lessons. Gives what is kept outside the site. */
export async function fillAccount(site: TestSite, member: Member, letADayPass: () => Promise<void>) {
  const { id, device, hand } = member;
  const passkey = new SoftwareKey(site.url);
  await passkey.addTo(member.own);
  await member.own.call('setMyLanguage', { language: 'de' });
  await site.admin.call('setConsentNotice', { texts: TEXTS, unusedDays: 500 });
  const { version, language } = await member.own.call('getConsentNotice', { language: 'de' });
  await member.own.call('setMyConsent', { notice: { version, language } });

  await letADayPass();
  const own = device.api.as((await member.signIn()).session);
  const lessons = await eventually(async () => {
    const learnt = (await own.call('exportMyData')).samples.flatMap((each) => each.learnt);
    assert.ok(learnt.length, 'The sign-in has taught nothing');
    return learnt.length;
  });
  const { items } = await own.call('listMyNotices');
  assert.ok(items.length, 'The person has been told of nothing');
  const { history, cohort } = (await site.admin.call('getPerson', { id })).consent;

  return {
    id,
    device: identityOf(device),
    passcode: hand.next(),
    passkey,
    lessons,
    notices: items.map(({ id, cause, at, added }) => ({ id, cause, at, added })),
    consent: { version, cohort, history },
    consentNotice: { version, text: TEXTS.de },
  };
}
