// What the generators call the code that they make for a service. Every pattern is matched against folded names
// (../../contracts/names.ts) with dots between them, and its group is the service's name.

const endings = (...patterns: string[]): RegExp[] =>
  patterns.map((pattern) => new RegExp(`(?:^|\\.)${pattern.replace('S', '(\\w+)')}$`));

/** The types of clients, and the functions that make one. */
export const CLIENTS = endings(
  'Sclient', // Go, Connect for Go, C#, grpc-js, tonic and ts-proto
  'newSclient',
  'Sclientimpl', // ts-proto
  'Spromiseclient', // grpc-web
  'Sstub', // Python and Java
  'S(?:blocking|blockingv2|future|async)stub',
  'Sgrpc\\.new\\w*stub',
);

/** The functions and generic types that make a client of the service whose description they are given first. */
export const CLIENTS_OF_DESCRIPTION = /^(create)?(promise|callback)?client$|^getservice$|^create$/;

/** The members that give a client again: the same one, or a copy with other options. */
export const KEEPS_CLIENT =
  /^(new|connect|clone|unwrap|expect|maperr|context|lock|as(mut|ref)|with\w+|(send|accept)compressed|max\w+size)$/;

/** The base classes, interfaces and embedded types of servers. */
export const SERVER_BASES = endings(
  'unimplementedSserver', // Go
  'unsafeSserver',
  'Sbase', // C#
  'Simplbase', // Java
  'Sgrpc\\.asyncservice',
  'Sservicer', // Python
  'Sserver\\.\\1', // tonic
  'Sserver', // ts-proto for grpc-js
  'Scontroller', // ts-proto for NestJS
  'Simplementation', // ts-proto for nice-grpc
);

/** Connect serves its own protocols, and not the paths of `google.api.http`. */
export const CONNECT_BASES = endings('unimplementedShandler');

/** A call that is given a server. */
interface Registration {
  /** Matches the callee. Without a group, the first argument describes the service. */
  callee: RegExp;
  /** The position of the server among the arguments. */
  server: number;
  isConnect?: true;
}

export const REGISTRATIONS: readonly Registration[] = [
  { callee: /^register(\w+)server$/, server: 1 }, // Go
  { callee: /^register(\w+)handlerserver$/, server: 2 }, // gRPC-Gateway
  { callee: /^new(\w+)handler$/, server: 0, isConnect: true }, // Connect for Go
  { callee: /^add(\w+)servicertoserver$/, server: 0 }, // Python
  { callee: /^(?:addservice|add)$/, server: 1 }, // grpc-js and nice-grpc
  { callee: /^service$/, server: 1, isConnect: true }, // Connect for Node
];

/** The values that describe a service. The last is its plain name, as protobuf-es and proto-loader have it. */
export const DESCRIPTIONS = endings('S\\.service', 'Sservice', 'Sdefinition', 'Sservicename', 'S');

/** NestJS's decorators, whose arguments are the names of the service and the method. */
export const METHOD_ANNOTATION = /^Grpc(Method|StreamMethod|StreamCall)$/;

/** The names of modules that hold generated code, whatever its schema says. */
export const GENERATED_MODULE = /\.(\w*pb2?|protos?|\w*grpc)\./;

/** The names that a generated member may have had in the schema. */
export function memberNames(name: string): string[] {
  const bare = name.replace(/^(get|set|has|clear|addall|add|putall|put|remove|contains)(?=.)/, '');
  const ending = /(?<=.)(async|list|count|map|bytes|value|(or)?builder(list)?|fieldnumber|or(default|throw))$/;
  return [...new Set([name, bare, name.replace(ending, ''), bare.replace(ending, '')])];
}

/** The names that a generated type may have had in the schema. */
export function typeNames(name: string): string[] {
  return [...new Set([name, name.replace(/(?<=.)(schema|json|orbuilder)$/, '')])];
}

/** Go calls the extension `gift_note` `E_GiftNote`, or `E_Outer_GiftNote` inside a message. The others change only its case. */
export const extensionNameOf = (written: string): string => written.replace(/^E_(?:\w+_)?/, '');
