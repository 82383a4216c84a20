// Reads a file of routes or services as the calls that Symfony offers for the same in PHP, so that one set of rules holds
// for both (frameworks/models/php/symfony.ts).
//
//   blog:                                    $routes->add('blog', '/blog')
//     path: /blog                              ->controller('App\Blog::list')
//     controller: App\Blog::list
//
// A value may be a secret, so the facts keep only what a route or a listener is made of, and the names of classes and
// templates. The rest is still searched as text.
import { FactsBuilder } from '../../facts/builder';
import { call, member, UNKNOWN_VALUE } from '../../facts/expressions';
import type { Expression, FileFacts } from '../../facts/facts';
import { listLiteral, namedEntry, recordLiteral } from '../../facts/literals';
import { SymbolFlag } from '../../graph/model';
import { dotted } from '../../languages/php/names';
import type { DocumentSyntax, Token, Tokens } from '../format';
import { childOf, parseDocument, type Node } from '../data-tree';
import { looksLikeTemplate } from '../twig/names';

export const syntax: DocumentSyntax = { extract, tokenize };

/** `App\Blog`, `@App\Blog` or `App\Blog::list`. */
const CODE_NAME = /^@?\??(\\?\w+(?:\\\w+)+)(?:::?(\w+))?$/;

async function extract(path: string, text: string): Promise<FileFacts> {
  const { root, errors } = await parseDocument(path, text);
  const facts = new FactsBuilder(path, 'php', false, { text, errors: errors.map(([start]) => start) });
  facts.owner.flags |= SymbolFlag.PartlyRead;
  const reader = new ConfigReader(facts);
  if (/\/services[^/]*(?:\/.*)?$/.test(`/${path}`.replace(/^.*\/config/, ''))) reader.services(root);
  else reader.routes(root);
  return facts.finish();
}

/** Neither comments nor quotes nor layout make a change. */
async function tokenize(path: string, text: string): Promise<Tokens> {
  const { root, errors } = await parseDocument(path, text);
  const tokensOf = ({ start, key, text: value, children }: Node): Token[] => [
    { start, text: JSON.stringify([key, value ?? children.length]) },
    ...children.flatMap(tokensOf),
  ];
  return { tokens: errors.length ? [{ start: 0, text }] : tokensOf(root), comments: [], errors };
}

class ConfigReader {
  constructor(private readonly facts: FactsBuilder) {}

  routes({ children }: Node): void {
    for (const entry of children) {
      if (entry.key.startsWith('when@')) {
        this.facts.file.branches.push({ start: entry.start, end: entry.end });
        this.routes(entry);
      } else if (childOf(entry, 'resource')) this.import(entry);
      else if (childOf(entry, 'path')) this.route(entry);
    }
  }

  /** The container may make any class that it is told of, and call any of its methods. */
  services(root: Node): void {
    this.mentionCode(root);
    for (const section of [root, ...root.children])
      for (const service of childOf(section, 'services')?.children ?? [])
        for (const tag of childOf(service, 'tags')?.children ?? []) this.listener(service, tag);
  }

  private import(entry: Node): void {
    const resource = childOf(entry, 'resource')!;
    const path = childOf(resource, 'path') ?? resource;
    const imported = this.start(
      'Routing.Loader.Configurator',
      'RoutingConfigurator',
      'import',
      [this.valueOf(path)],
      entry,
    );
    this.chain(imported, { prefix: childOf(entry, 'prefix'), namePrefix: childOf(entry, 'name_prefix') });
  }

  private route(entry: Node): void {
    const args = [this.string(entry.key, entry), this.valueOf(childOf(entry, 'path')!)];
    const route = this.start('Routing.Loader.Configurator', 'RoutingConfigurator', 'add', args, entry);
    const [defaults, methods] = [childOf(entry, 'defaults'), childOf(entry, 'methods')];
    const controller = childOf(entry, 'controller') ?? childOf(defaults, '_controller');
    this.chain(route, {
      controller,
      methods: methods?.text
        ? {
            ...methods,
            text: undefined,
            children: methods.text.split('|').map((text) => ({ ...methods, key: '', text })),
          }
        : methods,
      requirements: childOf(entry, 'requirements'),
      defaults: defaults && {
        ...defaults,
        children: defaults.children.map((each) => ({ ...each, text: '', children: [] })),
      },
    });
    // The rule accounts for the controller where it is named at the site of the route.
    this.mention(controller?.text, entry.start);
    for (const { text, start } of defaults?.children ?? [])
      if (text && looksLikeTemplate(text)) this.facts.mention(text, start);
  }

  private listener(service: Node, tag: Node): void {
    const [name, event, method = '__invoke'] = ['name', 'event', 'method'].map((key) => childOf(tag, key)?.text);
    if (name !== 'kernel.event_listener' || !event) return;
    const handler = `${childOf(service, 'class')?.text ?? service.key}::${method}`;
    this.start(
      'EventDispatcher',
      'EventDispatcher',
      'addListener',
      [this.string(event, tag), this.string(handler, tag)],
      tag,
    );
    this.mention(handler, tag.start);
  }

  private mentionCode({ key, text, start, children }: Node): void {
    this.mention(key, start);
    this.mention(text, start);
    for (const child of children) this.mentionCode(child);
  }

  private mention(text: string | undefined, at: number): void {
    const [, holder, name] = CODE_NAME.exec(text ?? '') ?? [];
    if (holder) this.facts.mention(dotted(holder) + (name ? `#${name}` : ''), at);
    else if (text && looksLikeTemplate(text)) this.facts.mention(text, at);
  }

  /** A call of a method on an object of one of Symfony's components. */
  private start(namespace: string, type: string, method: string, args: Expression[], { start }: Node): Expression {
    const object = call(member(this.facts.module(`Symfony.Component.${namespace}`), type), 'new');
    return this.facts.refer('call', call(member(object, method), 'implied', args), start);
  }

  private chain(first: Expression, options: Record<string, Node | undefined>): void {
    let last = first;
    for (const [method, node] of Object.entries(options))
      if (node)
        last = this.facts.refer('call', call(member(last, method), 'implied', [this.valueOf(node)]), node.start);
  }

  private valueOf(node: Node): Expression {
    const { text, children, repeats } = node;
    if (text !== undefined) return repeats === undefined ? this.string(text, node) : UNKNOWN_VALUE;
    if (!children.some(({ key }) => key))
      return listLiteral(
        children.map((child) => this.valueOf(child)),
        UNKNOWN_VALUE,
      );
    return recordLiteral(
      children.map((child) => namedEntry(child.key, this.valueOf(child))),
      UNKNOWN_VALUE,
    );
  }

  private string(text: string, { start }: Node): Expression {
    return this.facts.string([text], start, UNKNOWN_VALUE);
  }
}
