import { Inject, Injectable } from '@nestjs/common';
import { SSO_VIEW_ID, type SsoView } from '@paraph/contracts';
import { log, problemOf, SETTINGS, type Settings } from '@paraph/service';
import type { Request, Response } from 'express';
import { pageDocument } from '../../http/pages/page-document';
import { letFormsLeave, pageHeaders } from '../../http/pages/page-headers';
import { sendProblem } from '../../http/answers';
import { Languages } from '../../site/languages';

/** Shows the pages that SAML shares with OpenID Connect. */
@Injectable()
export class Pages {
  private readonly sendPage;

  constructor(@Inject(SETTINGS) settings: Settings, languages: Languages) {
    this.sendPage = pageDocument(settings, languages);
  }

  show(response: Response, view: SsoView): void {
    pageHeaders(response.req, response, () => undefined);
    if (view.page === 'sign-out') letFormsLeave(response);
    this.sendPage(response, { [SSO_VIEW_ID]: view });
  }

  /** Whoever is setting an app up may not be at the browser, so the log says it too. */
  explain(error: unknown, request: Request, response: Response): void {
    const problem = problemOf(error);
    const { status, code, detail } = problem.toJSON();
    if (status < 500 && code !== 'request-expired') log.info({ why: detail }, 'A SAML message was refused');
    if (request.accepts('json', 'html') !== 'html') sendProblem(response, problem);
    else this.show(response.status(status), { page: 'error', error: code, description: detail });
  }
}
