// A model's answer becomes elements straight from markdown-it's tokens. No string is ever parsed as HTML.
import MarkdownIt from 'markdown-it';
import { h, type ComponentChild, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { splitLocations } from '../../src/view/locations';
import type { Store } from '../store';
import { PlaceLink } from './parts';

type Parser = InstanceType<typeof MarkdownIt>;
type Token = ReturnType<Parser['parse']>[number];

let parser: Parser | undefined;

interface Props {
  store: Store;
  text: string;
  /** Locations in these files become links. */
  files: readonly string[];
}

/** Lets a path wrap after a slash, so that it does not take a table's width from the other columns. */
function breakable(text: string): ComponentChild[] {
  return text.split(/(?<=\/)/).flatMap((part, index) => (index ? [<wbr />, part] : part));
}

export function Markdown({ store, text, files }: Props): JSX.Element {
  const linked = (words: string): ComponentChild[] =>
    splitLocations(words, files).map((part) =>
      typeof part === 'string' ? (
        breakable(part)
      ) : (
        <PlaceLink store={store} place={part.place}>
          {breakable(part.text)}
        </PlaceLink>
      ),
    );

  const link = (href: string, children: ComponentChild[]): ComponentChild => {
    const [target] = splitLocations(parser!.normalizeLinkText(href), files);
    if (typeof target === 'object')
      return (
        <PlaceLink store={store} place={target.place}>
          {children}
        </PlaceLink>
      );
    if (!/^https?:\/\//i.test(href)) return children;
    const open = (event: Event): void => {
      event.preventDefault();
      store.host.send({ kind: 'openLink', url: href });
    };
    return (
      <a href="#" title={href} onClick={open}>
        {children}
      </a>
    );
  };

  const element = (opening: Token, children: ComponentChild[]): ComponentChild => {
    if (opening.hidden) return children;
    if (opening.tag === 'a') return link(String(opening.attrGet('href')), children);
    // The page has its own headings, and an answer's levels follow no order.
    if (/^h\d$/.test(opening.tag)) return <p class="answer-heading">{children}</p>;
    // A table is as wide as its words need, and scrolls if the pane is narrower.
    if (opening.tag === 'table')
      return (
        <div class="table-frame" role="group" aria-label="Table" tabindex={0}>
          <table>{children}</table>
        </div>
      );
    return h(opening.tag, { start: opening.attrGet('start') ?? undefined }, children);
  };

  const leaf = (token: Token, inLink: boolean): ComponentChild => {
    const content = inLink ? token.content : linked(token.content);
    switch (token.type) {
      case 'inline':
        return build(token.children ?? []);
      case 'code_inline':
        return <code>{content}</code>;
      case 'fence':
      case 'code_block':
        return <pre>{content}</pre>;
      case 'softbreak':
        return ' ';
      case 'hardbreak':
      case 'hr':
        return h(token.tag, null);
      default:
        // An image too: its content is its description, and its address is never fetched.
        return content;
    }
  };

  const build = (tokens: readonly Token[]): ComponentChild[] => {
    const open: { token?: Token; children: ComponentChild[] }[] = [{ children: [] }];
    for (const token of tokens) {
      if (token.nesting > 0) {
        open.push({ token, children: [] });
        continue;
      }
      const closed = token.nesting < 0 ? open.pop()! : undefined;
      const inLink = open.some((each) => each.token?.tag === 'a');
      open.at(-1)!.children.push(closed ? element(closed.token!, closed.children) : leaf(token, inLink));
    }
    return open[0]!.children;
  };

  parser ??= new MarkdownIt({ html: false });
  return useMemo(() => <div class="markdown">{build(parser!.parse(text, {}))}</div>, [text, files]);
}
