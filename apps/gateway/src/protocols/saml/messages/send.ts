// Puts a message on the wire (SAML Bindings, 3.2, 3.4 and 3.5), signed as its binding requires.
import { createHash, sign } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import escapeHtml from 'escape-html';
import type { Response } from 'express';
import { RSA_SHA256 } from '../names';
import { signed, type Signer } from '../xml/sign';
import { declaring, element, type Xml } from '../xml/write';

interface Outgoing {
  field: 'SAMLRequest' | 'SAMLResponse';
  message: Xml;
  url: string;
  relayState?: string;
  signer: Signer;
}

const SUBMIT = 'document.forms[0].submit()';

/** It has no form-action, because browsers would hold the app's own redirects to that too. */
const FORM_POLICY =
  `default-src 'none'; script-src 'sha256-${createHash('sha256').update(SUBMIT).digest('base64')}'; ` +
  "base-uri 'none'; frame-ancestors 'none'";

function post(response: Response, { field, message, url, relayState, signer }: Outgoing): void {
  const hidden = (name: string, value?: string): string =>
    value === undefined ? '' : `<input type="hidden" name="${name}" value="${escapeHtml(value)}">`;
  const encoded = Buffer.from(signed(message, signer).markup).toString('base64');
  response
    // With no referrer at all, the post would have the origin `null`, which some apps refuse.
    .set({ 'content-security-policy': FORM_POLICY, 'referrer-policy': 'origin' })
    .type('html')
    .send(
      `<!doctype html><meta name="color-scheme" content="light dark"><form method="post" action="${escapeHtml(url)}">` +
        `${hidden(field, encoded)}${hidden('RelayState', relayState)}` +
        `<noscript><input type="submit"></noscript></form><script>${SUBMIT}</script>`,
    );
}

/** Browsers escape an apostrophe in a query, which would break the signature. So nothing is left for them to escape. */
const encode = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

function redirect(response: Response, { field, message, url, relayState, signer }: Outgoing): void {
  const covered = [
    `${field}=${encode(deflateRawSync(message.markup).toString('base64'))}`,
    ...(relayState ? [`RelayState=${encode(relayState)}`] : []),
    `SigAlg=${encode(RSA_SHA256)}`,
  ].join('&');
  const signature = encode(sign('sha256', Buffer.from(covered), signer.key).toString('base64'));
  response.redirect(303, `${url}${url.includes('?') ? '&' : '?'}${covered}&Signature=${signature}`);
}

/** Has the browser carry a message to an app. */
export const SEND_BY = { post, redirect };

export const SOAP_TYPE = 'text/xml; charset=utf-8';

export const inSoapEnvelope = (content: Xml): string =>
  element('soap:Envelope', declaring('soap'), element('soap:Body', {}, content)).markup;
