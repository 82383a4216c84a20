// The rows of the channel `contract`, which indexing/joins/contracts.ts joins. The `key` column holds the rest as JSON.
//
//   role      code                               owner                 target            key
//   uses      new HelloRequest()                 the user              what it uses      Use
//   roots     class Hello : Greeter.GreeterBase  `hello.Greeter`                         Server
//   serves    its method SayHello                `hello.Greeter/Say`   that method       Serve
//   requests  client.sayHello()                  `hello.Greeter/Say`   the contract's    Request
//
// Servers and clients meet at the name that goes over the wire, so they may each have a copy of the contract.
import type { FileFacts } from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import type { RowSite } from '../../frameworks/selectors';
import type { Row, RowRole } from '../../graph/rows';

export interface Use {
  /** The user is generated from what it uses. */
  isGenerated?: true;
}

export interface Server {
  /** It may serve more methods than were found. */
  isOpen?: true;
}

export interface Serve {
  /** The handler has no symbol, so `target` is the symbol around it. */
  isInline?: true;
  /** It is no entry point: only its name says that it serves the operation. */
  isUnlisted?: true;
}

/** For a method that the service lacks, the owner is the service and there is no target. */
export interface Request {
  /** The service, and the method as the client spells it. */
  spelling: string;
  /** It has a row in the channel `http` too, which ties it to the contract. */
  hasUrl?: true;
}

export interface ContractDetails {
  uses: Use;
  roots: Server;
  serves: Serve;
  requests: Request;
}

/** Collects the rows that a contract's rules find in one file. */
export class ContractRows {
  readonly rows: Row[] = [];

  constructor(private readonly file: FileFacts) {}

  add(role: RowRole, { from, at, channel = 'contract' }: RowSite, owner: string, details: object, target = ''): void {
    const key = JSON.stringify(details);
    const site = siteAt(this.file.lineStarts, at);
    this.rows.push({ channel, role, from: from.index, owner, key, target, targetKey: '', isStatic: false, ...site });
  }

  /** `user`, which is the symbol at the site unless it is given, depends on a symbol of a contract. */
  use(site: RowSite, target: string, use: Use = {}, user = site.from.id): void {
    this.add('uses', site, user, use, target);
  }

  explain(site: RowSite, owner: string, key: string): void {
    this.add('explains', site, owner, {});
    this.rows.at(-1)!.key = key;
  }
}
