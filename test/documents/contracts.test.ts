// What an edit to a contract, or to one side of it, reaches and breaks. The fixtures' own edges are in ../frameworks/models.test.ts.
import assert from 'node:assert/strict';
import { generatedKeysOf, sourceIn } from '../../src/facts/generated';
import { brokenIn, changesIn, nodesIn, review } from '../analysis/changes/support';
import { fixture, routesIn, triggersIn } from '../frameworks/support';
import { crossingEdges, TestFolders } from '../support/folders';
import { snapshotOf, TestProject, writeFiles } from '../support/project';

/** The files of a fixture whose paths start in one of these ways. */
const partOf = (name: string, ...starts: string[]) =>
  Object.fromEntries(Object.entries(fixture(name)).filter(([path]) => starts.some((start) => path.startsWith(start))));

function edit(files: Record<string, string>, path: string, from: string | RegExp, to: string) {
  const text = files[path].replace(from, to);
  assert.notEqual(text, files[path]);
  return { [path]: text };
}
const reviewOf = (files: Record<string, string>, path: string, from: string | RegExp, to = '') =>
  review(files, edit(files, path, from, to));
async function reachedBy(files: Record<string, string>, target: string) {
  const question = { targets: [target], direction: 'dependents', depth: 10, floor: 0 } as const;
  return nodesIn(await new TestProject(files).engine.ask('impact', question));
}
const assertHas = (all: string[], ...wanted: string[]) =>
  assert.deepEqual(
    wanted.filter((each) => !all.includes(each)),
    [],
  );

describe('a .proto file', () => {
  const files = partOf('grpc', 'proto/depot/v1', 'python', 'node/connect', 'node/gen');
  const [SERVICES, CRATE] = ['proto/depot/v1/depot.proto', 'proto/depot/v1/crate.proto'];

  it('reaches servers and clients from a field of their message', async () => {
    const answer = await reviewOf(files, CRATE, 'net_weight = 1', 'net_weight = 4');
    assert.deepEqual(changesIn(answer), [`signature ${CRATE}#Crate.net_weight`]);
    assertHas(
      await reachedBy(files, `${CRATE}#Crate.net_weight`),
      'python/scale.py#Scale.Tare',
      'python/scale.py#Clerk.weigh',
      'node/connect.ts#weightOf',
    );
  });

  it('is not changed by comments or layout', async () => {
    assert.deepEqual(changesIn(await reviewOf(files, CRATE, 'int32 net', '/* kg */ int32\n net')), []);
  });

  it('breaks the clients of a method that is removed, unless the file does not parse', async () => {
    const removed = await reviewOf(files, SERVICES, /.*rpc WeighCrate.*\n/);
    assert.deepEqual(brokenIn(removed), ['node/connect.ts:8', 'python/scale.py:14']);
    assert.match(removed.broken[0].reason, /`Scale.weighCrate`, which .*depot.proto does not declare/);
    assert.deepEqual(brokenIn(await reviewOf(files, SERVICES, 'WeighCrate(Crate)', 'WeighCrate(Crate')), []);
  });

  it('breaks the clients of a method that its only server stops serving', async () => {
    const caller =
      'from depot.v1.depot_pb2_grpc import ScaleStub\ndef reset(channel):\n    ScaleStub(channel).Tare(None)\n';
    const alone = { ...partOf('grpc', 'proto/depot/v1', 'python'), 'python/reset.py': caller };
    assert.deepEqual(brokenIn(await reviewOf(alone, 'python/scale.py', 'def Tare', 'def Zero')), ['python/reset.py:3']);
    const copied = { ...alone, 'copy/depot/v1/depot.proto': files[SERVICES] };
    assert.equal((await reviewOf(copied, 'python/scale.py', 'def Tare', 'def Zero')).broken.length, 1);
    assert.deepEqual(brokenIn(await reviewOf({ ...files, ...alone }, 'python/scale.py', 'def Tare', 'def Zero')), []);
  });

  it('heads a review in the place of its generated code', async () => {
    const answer = await review(files, {
      ...edit(files, CRATE, /.*net_weight.*\n/, ''),
      ...edit(files, 'node/gen/crate_pb.ts', 'netWeight: number', 'shelf: string'),
    });
    const [first, ...rest] = answer.changes;
    assert.deepEqual([first.id, first.reasons[0]], [`${CRATE}#Crate.net_weight`, 'breaks 1 use']);
    assert.ok(rest.at(-1).reasons.includes('generated code'));
  });

  it('joins folders that do not depend on each other', async () => {
    const snapshot = await new TestFolders(files).snapshot(['python', 'proto']);
    assert.ok(crossingEdges(snapshot).some((edge) => /Clerk.weigh.*Scale.WeighCrate/.test(edge)));
  });
});

describe('an extension in a .proto file', () => {
  const files = {
    'order.proto': 'syntax = "proto2"; package shop;\nmessage Order { optional int32 id = 1; extensions 100 to 199; }',
    'gift.proto': `syntax = "proto2"; package shop.gifts; option go_package = "example.com/gen/gifts"; import "order.proto";
      message Note { optional string text = 1; }
      extend Order { optional Note gift_note = 100; }
      message Wrap { extend shop.Order { optional bool is_wrapped = 101; } }
      extend google.protobuf.FieldOptions { optional bool is_secret = 50000; }
      extend google.protobuf.MethodOptions { optional string role = 50001; }
      extend google.protobuf.MessageOptions { optional string table = 50002; }`,
    'user.proto': `syntax = "proto3"; package shop; import "gift.proto";
      message User { string name = 1; string pin = 2 [(gifts.is_secret) = true, (outside.rule).max = 4]; }
      message Log { option (shop.gifts.table) = "log"; }
      service Logs { rpc Read(Log) returns (Log) { option (gifts.role) = "admin"; } }`,
    'read.py':
      'import gift_pb2\ndef note(order): return order.Extensions[gift_pb2.gift_note]\ndef other(a): return a.role',
    'go.mod': 'module example.com/shop',
    'hide.go': 'package shop\nimport pb "example.com/gen/gifts"\nfunc Hidden() any { return pb.E_IsSecret }',
    'gen/gift.pb.go':
      '// Code generated by protoc-gen-go. DO NOT EDIT.\n// source: gift.proto\npackage gen\nvar E_Role = 1',
  };

  it('is a field of the message that it extends', async () => {
    assertHas(
      await reachedBy(files, 'gift.proto#Note.text'),
      'gift.proto#gift_note',
      'order.proto#Order',
      'read.py#note',
    );
    assertHas(await reachedBy(files, 'gift.proto#Wrap.is_wrapped'), 'order.proto#Order');
    const answer = await reviewOf(files, 'gift.proto', 'gift_note = 100', 'gift_note = 102');
    assert.deepEqual(changesIn(answer), ['signature gift.proto#gift_note']);
    assertHas(nodesIn(answer), 'order.proto#Order');
  });

  it('reaches what has it as an option, and the code that names it', async () => {
    const reached = (name: string) => reachedBy(files, `gift.proto#${name}`);
    assert.deepEqual(await reached('is_secret'), ['hide.go#Hidden', 'user.proto#User', 'user.proto#User.pin']);
    assert.deepEqual(await reached('role'), ['gen/gift.pb.go#E_Role', 'user.proto#Logs.Read']);
    assertHas(await reached('table'), 'user.proto#Log');
  });

  it('is broken by the removal of its type', async () => {
    assert.deepEqual(brokenIn(await reviewOf(files, 'gift.proto', /message Note.*/)), ['gift.proto:3']);
  });
});

describe('generated code', () => {
  const cases = [
    ['a.go', '// Code generated by protoc-gen-go. DO NOT EDIT.\n// source: v1/a.proto\npackage a', 'v1/a.proto'],
    ['a_pb2_grpc.py', '# Generated by the gRPC Python protocol compiler plugin. DO NOT EDIT!', 'proto'],
    [
      'AGrpc.java',
      'package a;\n@javax.annotation.Generated(\n  comments = "Source: a.proto")\nclass AGrpc {}',
      'a.proto',
    ],
    ['api.ts', '/**\n * This class is auto generated by OpenAPI Generator.\n */', 'openapi'],
    ['A.cs', '// <auto-generated />', ''],
    ['maker.go', 'package main\nconst header = `\n// Code generated by maker. DO NOT EDIT.\n`', undefined],
    ['0001_initial.py', '# Generated by Django 5.0 on 2024-01-01', undefined],
    ['ids.ts', '// Ids are auto-generated by the database.', undefined],
  ];
  it('is told by its header or its path', () => {
    for (const [path, text, source] of cases) assert.equal(sourceIn(generatedKeysOf(path, text)), source, path);
  });
});

describe('an OpenAPI document', () => {
  const files = partOf('openapi', 'api', 'server', 'web');
  const SPEC = 'api/openapi.yaml';

  it('reaches the routes and the requests from a schema that their operation refers to', async () => {
    const answer = await reviewOf(files, SPEC, 'title: { type: string }', 'title: { type: integer }');
    assert.deepEqual(changesIn(answer), [`body ${SPEC}#Book`]);
    const reached = await reachedBy(files, `${SPEC}#Book`);
    assertHas(reached, 'server/app.js#list', 'server/app.js#show', 'web/shelf.ts#one', 'web/client/types.ts#Book');
    assert.ok(!reached.includes('web/shelf.ts#add'));
  });

  it('reaches a route whose handler has no name', async () => {
    const project = new TestProject({ ...files, ...edit(files, 'server/app.js', "books', list", "books', () => {}") });
    const { entries } = await project.engine.ask('impact', { targets: [`${SPEC}#listBooks`] });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['GET /v1/books'],
    );
  });

  it('gives routes to the methods that implement an interface which only the build generates', async () => {
    const controller = (name: string, prefix: string, method: string) => ({
      [`src/main/java/${name}.java`]: `import org.springframework.web.bind.annotation.*; import made.BooksApi;
        @RestController ${prefix} class ${name} implements BooksApi { ${method} {} public void helper() {} }`,
    });
    const snapshot = await snapshotOf({
      'pom.xml': '<project><groupId>org.springframework.boot</groupId></project>',
      'openapi.yaml': `openapi: 3.0.0\nservers: [{ url: /v1 }]\npaths:
        /books: { get: { operationId: listBooks }, post: { operationId: addBook }, put: { operationId: putBooks } }
        /books/{id}: { get: { operationId: showBook } }`,
      'src/main/java/App.java': '@org.springframework.boot.autoconfigure.SpringBootApplication class App {}',
      ...controller('Agreed', '@RequestMapping("/v1")', 'public void showBook(int id)'),
      ...controller('Bare', '', 'public void listBooks()'),
      ...controller('Doubled', '@RequestMapping("/books")', 'public void putBooks()'),
      ...controller('Own', '', '@PostMapping("/own") public void addBook()'),
      'web/load.js': 'export const one = (id) => fetch(`/v1/books/${id}`);',
    });
    assert.deepEqual(
      routesIn(snapshot).map((route) => route.replace(/ \(path.*| {2}.*/, '')),
      ['POST /own', 'GET /v1/books/{id}', 'GET …/books', 'PUT …/books'],
    );
    assert.deepEqual(triggersIn(snapshot), ['web/load.js#one -> src/main/java/Agreed.java#Agreed.showBook']);
  });

  describe('with pointers outside its components', () => {
    const pointing = {
      'app.js': `import express from 'express'; function list() {} function old() {} function show() {} function add() {}
        express().get('/books', list).get('/v0/books', old).get('/books/:id', show).post('/books', add);`,
      'openapi.yaml': `openapi: 3.1.0
x-shared: { limit: { name: limit, in: query } }
webhooks: { sold: { post: { requestBody: { required: true } } } }
paths:
  /books/{id}:
    parameters: [{ name: id, in: path }]
    get: { operationId: showBook, responses: { '200': { content: { application/json: { schema: { type: object } } } } } }
  /books:
    get:
      operationId: listBooks
      parameters: [{ $ref: '#/x-shared/limit' }]
      responses: { '200': { $ref: '#/paths/~1books~1%7Bid%7D/get/responses/200' } }
    post:
      operationId: addBook
      parameters: [{ $ref: '#/paths/~1books~1{id}/parameters/0' }]
      requestBody: { $ref: '#/webhooks/sold/post/requestBody' }
  /v0/books: { $ref: '#/paths/~1books' }
  /loop: { $ref: '#/paths/~1loop' }
  /nowhere: { $ref: '#/paths/%zz' }
`,
    };
    const handlersOf = async (name: string) =>
      (await reachedBy(pointing, `openapi.yaml#${name}`)).flatMap((id) => /^app\.js#(\w+)$/.exec(id)?.[1] ?? []);

    it('reaches the routes whose operations point into another, or whose path takes over another', async () => {
      assert.deepEqual(await handlersOf('showBook'), ['list', 'old', 'show']);
      assert.deepEqual(await handlersOf('x-shared'), ['list', 'old']);
    });

    it("reaches what points to a path's parameter or into a webhook", async () => {
      for (const [from, to] of [
        ['in: path', 'in: header'],
        ['required: true', 'required: false'],
      ])
        assertHas(nodesIn(await reviewOf(pointing, 'openapi.yaml', from, to)), 'openapi.yaml#addBook');
    });

    it('breaks a pointer into an operation that is removed', async () => {
      assert.deepEqual(brokenIn(await reviewOf(pointing, 'openapi.yaml', /.*showBook.*\n/)), ['openapi.yaml:11']);
    });
  });

  it('is not changed by its prose, but by a property that is called so', async () => {
    assert.deepEqual(changesIn(await reviewOf(files, SPEC, 'All books.', 'Every book.')), []);
    assert.equal((await reviewOf(files, SPEC, /.*description: \{ type.*\n/)).changes.length, 1);
  });

  it('is told from other YAML by its content, also after an edit', async () => {
    const project = new TestProject(partOf('openapi', 'api'));
    const indexer = project.newIndexer();
    const indexed = async () => {
      const snapshot = await indexer.refresh();
      return [snapshot.files().map(({ path }) => path), snapshot.skipped, routesIn(snapshot)];
    };
    assert.deepEqual(await indexed(), [[SPEC], [], []]);
    indexer.invalidate(writeFiles(project.root, { [SPEC]: 'title: x', 'api/limits.yaml': 'swagger: "2.0"' }));
    assert.deepEqual(await indexed(), [['api/limits.yaml'], [], []]);
  });
});

describe('a GraphQL field', () => {
  const files = partOf('graphql', 'schema', 'node', 'nest', 'web');
  const SCHEMA = 'schema/zoo.graphqls';

  it('reaches its resolver and what selects it from an input that it takes', async () => {
    const reached = await reachedBy(files, `${SCHEMA}#PenFilter.size`);
    assertHas(reached, 'node/resolvers.ts#resolvers.pens', 'web/generated/hooks.ts#useListPensQuery');
    assert.ok(!reached.includes('web/gate.ts#GATE'));
  });

  it('breaks what selects it when it is removed from a file or from a string', async () => {
    assert.deepEqual(brokenIn(await reviewOf(files, SCHEMA, '  shifts: Int\n')), ['web/pens.graphql:11']);
    assert.deepEqual(brokenIn(await reviewOf(files, 'node/resolvers.ts', 'motto: S', 'slogan: S')), ['web/gate.ts:5']);
  });

  it('breaks what selects it when its resolver goes, where code declares the schema', async () => {
    const codeFirst = partOf('graphql', 'nest', 'web/gate');
    assert.deepEqual(brokenIn(await reviewOf(codeFirst, 'nest/shop.ts', "'toys'", "'gifts'")), ['web/gate.ts:9']);
  });

  it('reaches a resolver that names it by a constant which only the build generates', async () => {
    const dgs = {
      'zoo.graphqls': 'type Query { openPens: [Pen] } type Pen { keeper: String } type Shop { keeper: String }',
      'Pens.java': `package zoo; import com.netflix.graphql.dgs.*; import zoo.DgsConstants.PEN;
        class Pens {
          @DgsQuery(field = DgsConstants.QUERY.OpenPens) void a() {}
          @DgsData(parentType = PEN.TYPE_NAME, field = PEN.Keeper) void b() {}
        }`,
    };
    const { entries } = await new TestProject(dgs).engine.ask('entries', {});
    assert.deepEqual(entries.map(({ label }) => label).sort(), ['FIELD Pen.keeper', 'QUERY openPens']);
    assert.deepEqual(await reachedBy(dgs, 'zoo.graphqls#Pen.keeper'), ['Pens.java#Pens.b']);
  });

  it('breaks nothing while its schema does not parse', async () => {
    assert.deepEqual(brokenIn(await reviewOf(files, 'node/resolvers.ts', 'motto: S', 'motto S')), []);
  });
});

describe('two services with one path', () => {
  const service = (folder: string) => ({
    [`${folder}/package.json`]: '{ "dependencies": { "express": "5" } }',
    [`${folder}/app.js`]: `import express from 'express';\nconst app = express();\napp.get('/api/items', list);\nfunction list() {}\n`,
  });
  const files = {
    ...service('services/Stock.API'),
    ...service('services/billing'),
    'web/package.json': '{}',
    'web/load.js': `
      export const byHost = () => fetch('http://stock-api:8080/api/items');
      export const inCluster = () => fetch('http://billing-service.shop.svc.cluster.local/api/items');
      export const byName = () => fetch(\`\${process.env.BILLING_URL}/api/items\`);
      export const either = () => fetch('/api/items');
      export const outside = () => fetch('https://billing.example.com/api/items');`,
  };

  it('are told apart by the base address', async () => {
    assert.deepEqual(triggersIn(await snapshotOf(files)), [
      'web/load.js#byHost -> services/Stock.API/app.js#list',
      'web/load.js#byName -> services/billing/app.js#list',
      'web/load.js#either -> services/Stock.API/app.js#list',
      'web/load.js#either -> services/billing/app.js#list',
      'web/load.js#inCluster -> services/billing/app.js#list',
    ]);
  });

  it('are named without the words that their folders start with alike', async () => {
    const family = { ...service('big-shop-stock-service'), ...service('big-shop-billing'), ...service('old-stock') };
    const snapshot = await snapshotOf({ ...family, 'web/package.json': '{}', 'web/load.js': files['web/load.js'] });
    assert.deepEqual(
      triggersIn(snapshot).filter((edge) => !edge.includes('either')),
      [
        'web/load.js#byHost -> big-shop-stock-service/app.js#list',
        'web/load.js#byName -> big-shop-billing/app.js#list',
        'web/load.js#inCluster -> big-shop-billing/app.js#list',
      ],
    );
  });

  it('leave a gap for a request that may mean either', async () => {
    const { gaps } = await new TestProject(files).engine.ask('impact', { targets: ['services/billing/app.js#list'] });
    assert.deepEqual(
      gaps.flatMap(({ reason }) => /`(\w+)` requests .* a second service has too/.exec(reason)?.[1] ?? []),
      ['either'],
    );
  });

  it('break only the requests that are addressed to the one that loses it', async () => {
    assert.deepEqual(brokenIn(await reviewOf(files, 'services/Stock.API/app.js', '/api/items', '/api/goods')), [
      'web/load.js:2',
    ]);
  });
});
