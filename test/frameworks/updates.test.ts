import assert from 'node:assert/strict';
import fc from 'fast-check';
import { newLinker } from '../../src/indexing/file-linker';
import { describeIndex } from '../support/describe-index';
import { TestProject, writeFiles } from '../support/project';
import { fixture, routesIn, triggersIn } from './support';
import { wrappersIn } from './wrapping';

/** For a longer search: ROUTE_RUNS=200 ROUTE_SEED=7. */
const RUNS = { numRuns: Number(process.env.ROUTE_RUNS ?? 4), seed: Number(process.env.ROUTE_SEED ?? 1) };
const KEYED = ['celery', 'click', 'django-signals', 'emitters', 'injection', 'queues'];
const STRING = /(?<!from |require\()(['"`])[^'"`\n]*\1/g;
const WORD = /\b(get|post|Read|Post|router|orders|Router|Admin|Staff|urlpatterns|extra|prefix|express|fastapi)\b/g;

const WITH_WRAPPERS = [
  'express-middleware',
  'nestjs-guards',
  'fastify',
  'koa',
  'hono',
  'rest-framework',
  'fastapi-dependencies',
  'starlette',
  'flask-hooks',
];
const GO_AND_RUST = ['net-http', 'gin', 'echo', 'chi', 'cobra', 'axum', 'actix-web', 'clap'];
const JAVA = ['spring-web', 'spring-clients', 'spring-context', 'jax-rs', 'ktor'];
const WITH_PAGES = ['next', 'nuxt', 'sveltekit', 'react-router', 'angular-router', 'trpc'];
const DOTNET = ['aspnet', 'mediatr', 'razor'];
const PHP = ['laravel', 'laravel-services', 'symfony'];
const CONTRACTS = ['grpc', 'openapi', 'graphql', 'brokers'];

type Edit = [kind: number, file: number, place: number, other: number];

/** Replaces one match by another of the same file, or by what `change` makes of it. */
function replaceOne(
  text: string,
  pattern: RegExp,
  place: number,
  change: (all: string[], own: string) => string,
): string {
  const all = [...text.matchAll(pattern)];
  const match = all[place % all.length];
  if (!match) return text;
  const replacement = change(
    all.map(([each]) => each),
    match[0],
  );
  return text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length);
}

function edited(text: string, original: string, [kind, , place, other]: Edit): string {
  const another = (all: string[]) => all[other % all.length];
  return [
    () => replaceOne(text, STRING, place, another),
    () => replaceOne(text, STRING, place, (_, own) => `${own.slice(0, -1)}/x${own.at(-1)}`),
    () => replaceOne(text, WORD, place, another),
    () => replaceOne(text, /^.+\n/gm, place, () => ''),
    () => replaceOne(text, /^.+\n/gm, place, (all, own) => `\n${another(all)}${own}`),
    () => (text ? '' : original),
  ][kind]();
}

describe('random edits to routes and prefixes', () => {
  const number = fc.noBias(fc.nat());
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(5)), number, number, number), { minLength: 12, maxLength: 12 });

  for (const name of [
    'express',
    'nestjs',
    'django',
    'fastapi',
    'flask',
    'clients',
    ...WITH_WRAPPERS,
    ...KEYED,
    ...WITH_PAGES,
    ...JAVA,
    ...GO_AND_RUST,
    ...CONTRACTS,
    ...DOTNET,
    ...PHP,
  ]) {
    it(`give the same index as a cold one: ${name}`, async () => {
      const original = fixture(name);
      delete original['expected.txt'];
      const paths = Object.keys(original).filter((path) => original[path]);
      const results = new Set<string>();
      const equalsCold = fc.asyncProperty(edits, async (steps) => {
        const files = { ...original };
        const project = new TestProject(files);
        const indexer = project.newIndexer();
        routesIn(await indexer.refresh());
        for (const step of steps) {
          const path = paths[step[1] % paths.length];
          files[path] = edited(files[path], original[path], step);
          indexer.invalidate(writeFiles(project.root, { [path]: files[path] }));
          const [warm, cold] = [await indexer.refresh(), await project.snapshot()];
          assert.deepEqual(describeIndex(warm), describeIndex(cold));
          assert.deepEqual(routesIn(warm), routesIn(cold));
          assert.deepEqual(warm.skipped, []);
          results.add(String([routesIn(warm), triggersIn(warm), wrappersIn(warm)]));
        }
      });
      const divisor = [...JAVA, ...GO_AND_RUST, ...CONTRACTS, ...DOTNET, ...PHP].includes(name)
        ? 4
        : [...WITH_WRAPPERS, ...WITH_PAGES].includes(name)
          ? 2
          : 1;
      const numRuns = Math.ceil(RUNS.numRuns / divisor);
      await fc.assert(equalsCold, { ...RUNS, numRuns });
      assert.ok(results.size > numRuns / 2, 'the edits change the routes');
    }).timeout(RUNS.numRuns * 75_000);
  }
});

describe('a function that is passed something like a URL', () => {
  const helpers = (load: string, other: string, head = '') => ({
    'helpers.ts': `${head}\nexport function load(path: string) { ${load}; }\nexport function other(text: string) { ${other}; }`,
  });
  const FILES = {
    'package.json': JSON.stringify({ dependencies: { express: '4', axios: '1', 'left-pad': '1' } }),
    'server.ts':
      "import express from 'express';\nfunction list() {}\nconst app = express();\napp.get('/orders', list);",
    'page.ts': "import { load } from './helpers';\nexport function show() { load('/orders'); }",
  };

  /** The files that an edit links again, after checking that the index equals a cold one. */
  async function edit(before: Record<string, string>, after: Record<string, string>) {
    const project = new TestProject({ ...FILES, ...before });
    const linked: string[] = [];
    const indexer = project.newIndexer({
      newLinker(source) {
        const linker = newLinker(source);
        const link = linker.link.bind(linker);
        linker.link = (path, ...rest) => (linked.push(path), link(path, ...rest));
        return linker;
      },
    });
    await indexer.refresh();
    linked.length = 0;
    indexer.invalidate(writeFiles(project.root, after));
    const warm = await indexer.refresh();
    assert.deepEqual(describeIndex(warm), describeIndex(await project.snapshot()));
    return { linked, sends: warm.graph.node('page.ts#show')!.indirectOutgoing.length > 0 };
  }

  it('does not make its caller depend on the other functions of its file', async () => {
    const result = await edit(helpers('String(path)', 'String(text)'), helpers('String(path)', 'Number(text)'));
    assert.deepEqual(result, { linked: ['helpers.ts'], sends: false });
  });

  it('becomes a wrapper for its caller by an edit to its body, to a function that it calls, or to an import', async () => {
    const edits = [
      [helpers('', ''), helpers('fetch(path)', '')],
      [helpers('String(path)', ''), helpers('fetch(path)', '')],
      [helpers('other(path)', 'String(text)'), helpers('other(path)', 'fetch(text)')],
      [helpers('ask(path)', '', "import ask from 'left-pad';"), helpers('ask(path)', '', "import ask from 'axios';")],
    ];
    for (const [before, after] of edits) assert.ok((await edit(before, after)).sends, after['helpers.ts']);
  });
});
