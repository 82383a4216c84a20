import type { Framework } from '../../schema';

const ROOT = '@trpc/server.initTRPC*';
const common = { channel: 'rpc', manifests: ['package.json'], syntax: 'plain' } satisfies Partial<Framework>;

export const trpc: Framework = {
  ...common,
  name: 'trpc',
  packages: ['@trpc/server', '@trpc/client', '@trpc/react-query', '@trpc/tanstack-react-query', '@trpc/next'],
  procedures: {
    router: `${ROOT}.router`,
    merge: `${ROOT}.mergeRouters`,
    lazy: '@trpc/server.{,experimental_}lazy',
    kinds: ['query', 'mutation', 'subscription'],
    clients: [
      { api: '@trpc/*.{create,Create}TRPC{Client,ProxyClient,React,Next,QueryUtils}' },
      { api: '@trpc/*.{TRPCClient,TRPCOptionsProxy}' },
      { api: '@trpc/tanstack-react-query.createTRPCContext' },
      { api: '@trpc/*.{createTRPCOptionsProxy,createServerSideHelpers}', router: 'arg0.router' },
      { api: '@trpc/react-query/rsc.createHydrationHelpers', isLocal: true },
      { api: `${ROOT}.createCallerFactory`, router: 'arg0', isLocal: true },
      { api: `${ROOT}.createCaller`, router: 'receiver', isLocal: true },
    ],
    clientMembers: ['useUtils', 'useContext', 'useTRPC', 'useTRPCClient', 'createClient', 'client', 'trpc'],
    types: '@trpc/*.{inferRouterInputs,inferRouterOutputs,inferReactQueryProcedureOptions}',
  },
  rules: [],
};

/** What a procedure is built from runs only for that procedure, which has an edge to each part. */
export const trpcBuilders: Framework = {
  ...common,
  name: 'trpc-builders',
  packages: ['@trpc/server'],
  rules: [{ call: `${ROOT}.{query,mutation,subscription,input,output,use,middleware}`, explains: true }],
};
