import type { JSX } from 'preact';
import { counted, stepVerb } from '../../src/analysis/wording';
import type { Layout } from '../../src/view/layout';
import type { Link } from '../../src/view/picture';
import { routeOf } from '../../src/view/route';
import { classes } from '../widgets';

/** Links that are not primary are drawn only if there are at most this many. More would clutter the picture. */
const FEW = 12;

/** The links that are drawn while nothing is selected. */
export function restingLinks(links: readonly Link[]): Link[] {
  const isAcross = ({ from, to }: Link): boolean =>
    from.kind === 'symbol' && to.kind === 'symbol' && Math.abs(from.items[0]!.hop - to.items[0]!.hop) === 1;
  const others = links.filter((link) => !link.primary && isAcross(link));
  return [...(others.length <= FEW ? others : []), ...links.filter((link) => link.primary)];
}

export function Links({ links, layout, look }: { links: readonly Link[]; layout: Layout; look: string }): JSX.Element {
  return (
    <g class={look} aria-hidden="true">
      {links.map((link) => {
        const { key, from, to, edges, confidence, primary } = link;
        const { line, head } = routeOf(link, layout);
        const outer = from.items[0]!.side === 'dependent' ? from : to;
        const { side, score } = outer.items[0]!;
        const sites = edges.reduce((sum, edge) => sum + edge.sites.length, 0);
        const verb = stepVerb({ ...edges[0], relation: edges[0]!.kind });
        return (
          <g key={key} class={classes('edge', side, confidence, !primary && 'minor')} data-link={key}>
            <title>{`${from.label} ${verb} ${to.label}: ${counted(sites, 'site')}, ${confidence}`}</title>
            <path class="edge-target" d={line} />
            <path class="edge-line" d={line} stroke-width={1 + score} />
            <path class="edge-head" d={head} />
          </g>
        );
      })}
    </g>
  );
}
