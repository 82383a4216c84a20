import type { JSX } from 'preact';
import { counted, stepVerb } from '../../src/analysis/wording';
import type { Layout } from '../../src/view/layout';
import type { Link } from '../../src/view/picture';
import { routeOf } from '../../src/view/route';
import { classes } from '../widgets';

export function Links({ links, layout, look }: { links: readonly Link[]; layout: Layout; look: string }): JSX.Element {
  return (
    <g class={look} aria-hidden="true">
      {links.map((link) => {
        const { key, from, to, edges, confidence, primary } = link;
        const { line, head } = routeOf(link, layout);
        const outer = from.items[0]!.side === 'dependent' ? from : to;
        const { side, score, entry } = outer.items[0]!;
        const sites = edges.reduce((sum, edge) => sum + edge.sites.length, 0);
        const verb = stepVerb({ ...edges[0], relation: edges[0]!.kind });
        const title = entry
          ? `${from.label} leads to ${to.label}`
          : `${from.label} ${verb} ${to.label}: ${counted(sites, 'site')}, ${confidence}`;
        return (
          <g
            key={key}
            class={classes('edge', entry ? 'entries' : side, confidence, !primary && 'minor')}
            data-link={key}
          >
            <title>{title}</title>
            <path class="edge-target" d={line} />
            <path class="edge-line" d={line} stroke-width={entry ? 1 : 1 + score} />
            <path class="edge-head" d={head} />
          </g>
        );
      })}
    </g>
  );
}
