import type { SiteModel } from './site-model';
import { builtInStyles, type Styles } from './styles';
import tuned from './tuned.json' with { type: 'json' };

/** A new site's people may write more alike than those whom the built-in par was measured on. */
const UNKNOWN_SITE_MARGIN = 0.25;
/** A par that is measured on few people is uncertain by about this, over the root of their number. */
const PAR_UNCERTAINTY = 0.9;
/** However unlike each other a site's people are, the next impostor may not be, so its par lies no further below. */
const MOST_PAR_RELIEF = 1.5;

/** The par of a site that has measured its own. */
export const parAt = (site: SiteModel, builtInPar = tuned.builtInPar): number =>
  Math.max(site.par, builtInPar - MOST_PAR_RELIEF) + PAR_UNCERTAINTY / Math.sqrt(site.writers);

/** How other people draw a digit, and the evidence that they reach: the site's own if it has enough of them. */
export function backgroundOf(digit: number, site?: SiteModel): { styles: Styles; par: number } {
  if (!site?.styles[digit].length) return { styles: builtInStyles(digit), par: tuned.builtInPar + UNKNOWN_SITE_MARGIN };
  return { styles: site.styles[digit], par: parAt(site) };
}
