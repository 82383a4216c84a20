// What the fixtures of Spring cannot show: which tests a handler selects, when its radius is closed, and paths across modules.
import assert from 'node:assert/strict';
import { nodesIn, review } from '../analysis/changes/support';
import { snapshotOf, TestProject } from '../support/project';
import { routesIn, triggersIn } from './support';
import { wrappersIn } from './wrapping';

const IMPORTS = `import org.springframework.web.bind.annotation.*;
import org.springframework.boot.autoconfigure.SpringBootApplication;`;
const application = `${IMPORTS} @SpringBootApplication class App {}`;

describe('the tests of a route of Spring', () => {
  const test = (name: string, statement: string, header = '@SpringBootTest class T') => ({
    [`src/test/java/${name}Test.java`]: `import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
      import org.springframework.boot.test.context.SpringBootTest;
      ${header.replace(/\bT\b/, `${name}Test`)} { @org.junit.jupiter.api.Test void it(String url) { ${statement} } }`,
  });
  const WEB = 'org.springframework.test.web.servlet.MockMvc web = null;';
  const files = {
    'pom.xml': '<project><groupId>org.springframework.boot</groupId></project>',
    'src/main/java/App.java': application,
    'src/main/java/Desk.java': `${IMPORTS}
      interface Api { @GetMapping("/hours") String hours(@RequestParam String day); }
      @RestController class Desk implements Api {
        public String hours(String day) { return ""; }
        @GetMapping("/loans") String loans() { return ""; }
        @GetMapping("/old") void old(jakarta.servlet.http.HttpServletResponse to) { to.sendRedirect("/hours"); }
        @org.other.Audited @GetMapping("/fines") String fines() { return ""; }
      }`,
    'src/test/java/Served.java': `import org.springframework.boot.test.context.SpringBootTest;
      @SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT) abstract class Served {}`,
    ...test('Hours', `${WEB} web.perform(get("/hours").param("day", "1"));`),
    ...test('Loans', `${WEB} web.perform(get("/loans"));`),
    ...test('Computed', `${WEB} web.perform(get("/loans")); web.perform(get(url));`),
    ...test('Made', `${WEB} web.perform(get("/loans")); web.perform(org.other.Requests.any());`),
    ...test('Socket', 'new java.net.URL(url).openStream();'),
    ...test('Generated', 'new org.other.DeskApi().hours();', 'class T extends Served'),
    'src/test/java/ContextTest.java': `import org.springframework.boot.test.context.SpringBootTest;
      @SpringBootTest class ContextTest { @org.junit.jupiter.api.Test void it() {} }`,
    ...test('Followed', 'new org.springframework.boot.test.web.client.TestRestTemplate().getForEntity("/old", null);'),
  };
  let project: TestProject;
  before(() => void (project = new TestProject(files)));
  const impactOf = async (target: string) => {
    const { testFiles, gaps } = await project.engine.ask('impact', { targets: [target], direction: 'dependents' });
    return { tests: testFiles.map((path) => /(\w+)Test\.java/.exec(path)![1]).sort(), gaps };
  };

  it('are those that may request it, and its radius is closed', async () => {
    const { tests, gaps } = await impactOf('Desk.hours');
    assert.deepEqual(tests, ['Computed', 'Followed', 'Generated', 'Hours', 'Made', 'Socket']);
    assert.deepEqual(gaps, []);
  });

  it('include those of a handler that forwards to it', async () => {
    const forwarding = new TestProject({
      'pom.xml': files['pom.xml'],
      'src/main/java/App.java': application,
      'src/main/java/Door.java': `${IMPORTS} @org.springframework.stereotype.Controller class Door {
        @GetMapping("/old") String old() { return "forward:/new"; }
        @GetMapping("/new") @ResponseBody String now() { return ""; }
        @GetMapping("/other") @ResponseBody String other() { return ""; }
      }`,
      ...test('Old', `${WEB} web.perform(get("/old"));`),
      ...test('Other', `${WEB} web.perform(get("/other"));`),
    });
    const { testFiles } = await forwarding.engine.ask('tests', { targets: ['Door.now'] });
    assert.deepEqual(testFiles, ['src/test/java/OldTest.java']);
  });

  it('are all that start a container, where an annotation is not known', async () => {
    const { tests, gaps } = await impactOf('Desk.fines');
    assert.deepEqual(tests, ['Computed', 'Context', 'Followed', 'Generated', 'Hours', 'Loans', 'Made', 'Socket']);
    assert.ok(gaps.length);
  });
});

describe('a route that a change moves or removes', () => {
  const test = (name: string, url: string) => ({
    [`src/test/java/${name}Test.java`]: `class ${name}Test {
      @org.junit.jupiter.api.Test void it() { io.restassured.RestAssured.given().when().post("${url}"); }
    }`,
  });
  const FOLLOW = '@PostMapping("/follow") void follow() {}';
  const people = `${IMPORTS} @RestController @RequestMapping("/people/{name}") class People {
    ${FOLLOW}
    @DeleteMapping("/follow") void unfollow() {}
    @PostMapping("/block") void block() {}
  }`;
  const files = {
    'pom.xml': '<project><groupId>io.rest-assured</groupId></project>',
    'src/main/java/App.java': application,
    'src/main/java/People.java': people,
    ...test('Follow', '/people/ann/follow'),
    ...test('Block', '/people/ann/block'),
    'web/people.js': `export const follow = (name) => fetch(\`\${API}/people/\${name}/follow\`, { method: 'POST' });
      export const block = (name) => fetch(\`\${API}/people/\${name}/block\`, { method: 'POST' });`,
  };

  it("breaks no request of a client whose builder may have another service's base", async () => {
    const calls = `import org.springframework.web.client.RestClient; class Calls {
      void elsewhere(RestClient.Builder given) { given.build().post().uri("/people/ann/follow"); }
      void here(RestClient.Builder given) { given.build().post().uri("http://localhost/people/ann/follow"); }
    }`;
    const moved = { 'src/main/java/People.java': people.replace(FOLLOW, FOLLOW.replace('/follow', '/track')) };
    const { broken } = await review({ ...files, 'src/main/java/Calls.java': calls }, moved);
    assert.deepEqual(
      broken.filter(({ from }) => from.includes('elsewhere')),
      [],
    );
    const edges = triggersIn(await snapshotOf({ ...files, 'src/main/java/Calls.java': calls }));
    assert.deepEqual(
      edges.flatMap((edge) => /#Calls\.(\w+)/.exec(edge)?.[1] ?? []),
      ['here'],
    );
  });

  it('reaches the tests and the clients that asked for it, although none is certainly broken', async () => {
    for (const now of [FOLLOW.replace('/follow', '/track'), '']) {
      const answer = await review(files, { 'src/main/java/People.java': people.replace(FOLLOW, now) });
      assert.deepEqual(answer.broken, []);
      assert.ok(answer.testFiles.includes('src/test/java/FollowTest.java'));
      if (now) assert.equal(answer.testFiles.length, 1);
      assert.deepEqual(
        nodesIn(answer).filter((id) => id.startsWith('web/')),
        ['web/people.js#follow'],
      );
    }
  });
});

describe('the path of a controller of Spring', () => {
  const pathOf = async (files: Record<string, string>) => {
    const controller = `${IMPORTS} @RestController class A { @GetMapping("/a") void a() {} }`;
    const snapshot = await snapshotOf({ 'lib/pom.xml': '', 'lib/src/main/java/A.java': controller, ...files });
    return routesIn(snapshot).map((route) => route.replace(/^GET | \(path.*| {2}.*/g, ''));
  };
  const app = (folder: string, settings: Record<string, string> = {}) => ({
    [`${folder}/pom.xml`]: '',
    [`${folder}/src/main/java/App.java`]: application,
    ...Object.fromEntries(
      Object.entries(settings).map(([name, text]) => [`${folder}/src/main/resources/${name}`, text]),
    ),
  });
  const context = (value: string) => ({ 'application.properties': `server.servlet.context-path=${value}` });

  it('starts with the context path of the one application that can have it', async () => {
    assert.deepEqual(await pathOf({}), ['…/a']);
    assert.deepEqual(await pathOf(app('one', context('/x/'))), ['/x/a']);
    assert.deepEqual(await pathOf({ ...app('one'), ...app('two') }), ['/a']);
    assert.deepEqual(await pathOf({ ...app('one', context('/x')), ...app('two') }), ['…/a']);
  });

  it('is reached by a redirect that leaves out the context path', async () => {
    const controller = `${IMPORTS} @org.springframework.stereotype.Controller class A {
      @GetMapping("/a") String a() { return "redirect:/b"; }
      @GetMapping("/b") void b() {}
    }`;
    const snapshot = await snapshotOf({ ...app('one', context('/x')), 'one/A.java': controller });
    assert.deepEqual(triggersIn(snapshot), ['one/A.java#A.a -> one/A.java#A.b']);
  });

  it('is listed in part where only another path of its list is known', async () => {
    const controller = `${IMPORTS} @RestController class A { @GetMapping({"/a", "/b/" + org.other.Paths.C}) void a() {} }`;
    assert.deepEqual(await pathOf({ ...app('lib'), 'lib/src/main/java/A.java': controller }), ['/a', '/b/…']);
  });

  it('is not taken from a predicate that a wildcard imports', async () => {
    const routes = `import static org.springframework.web.servlet.function.RouterFunctions.*;
      import static org.springframework.web.servlet.function.RequestPredicates.*;
      class B { Object all() { return route(GET("/b"), this::b).andRoute(GET("/c").and(path("/c")), this::c); } void b() {} void c() {} }`;
    assert.deepEqual(await pathOf({ ...app('lib'), 'lib/src/main/java/B.java': routes }), ['/a', '/b', '/c']);
  });

  it('is a default or known in part where the setting may change', async () => {
    assert.deepEqual(await pathOf(app('lib', context('${BASE:/x}'))), ['/x/a (by default)']);
    assert.deepEqual(await pathOf(app('lib', context('${BASE}'))), ['…/a']);
    const profile = { 'application-live.yml': 'server.servlet.contextPath: /live' };
    assert.deepEqual(await pathOf(app('lib', profile)), ['/a (by default)']);
  });
});

describe('a handler of Spring', () => {
  const dependenciesOf = async (files: Record<string, string>) =>
    wrappersIn(await snapshotOf(files)).map((line) => line.replace(/.*#/, ''));

  it('has the filters of the Maven modules that its application is built with', async () => {
    const pom = (artifact: string, needs = '', holder = 'dependencies') =>
      `<project><artifactId>${artifact}</artifactId><${holder}><dependency><artifactId>${needs}</artifactId></dependency></${holder}></project>`;
    const service = (name: string, manifest: string) => ({
      [`${name}/pom.xml`]: manifest,
      [`${name}/${name}.java`]: `${IMPORTS} @SpringBootApplication @RestController class ${name} { @GetMapping void a() {} }`,
    });
    const found = await dependenciesOf({
      'guard/pom.xml': pom('guard'),
      'guard/Guard.java':
        'import jakarta.servlet.Filter; import org.springframework.a.*; class Guard implements Filter {}',
      'base/pom.xml': pom('base', 'guard'),
      ...service('With', pom('with', 'base')),
      ...service('Computed', pom('computed', '${name}')),
      ...service('Without', pom('without', 'guard', 'dependencyManagement')),
    });
    assert.deepEqual(found.sort(), ['Computed.a in Guard', 'With.a in Guard']);
  });

  it('depends on the data that it takes and gives, and on no other member of those classes', async () => {
    const found = await dependenciesOf({
      'A.java': `${IMPORTS} @RestController class A { @GetMapping java.util.List<Loan> a(Query query) { return null; } }
        class Query { int page; static int most; Query() {} void setPage(int page) {} void reset() {} }
        class Loan { Loan() {} void setCard(Card card) {} Card card; int getFee() { return 1; } void renew() {} }
        class Card { String number; void block() {} }`,
    });
    assert.deepEqual(found, ['A.a in Card.number, Loan.card, Loan.getFee, Query.Query, Query.page, Query.setPage']);
  });
});

describe('a getter that other code calls too', () => {
  const bean = (header: string, getter: string) => `class ${header} { public String ${getter}() { return ""; } }`;
  const files = {
    'pom.xml': '<project><groupId>org.springframework.boot</groupId></project>',
    'src/main/java/App.java': application,
    'src/main/java/Beans.java': [
      bean('Item', 'getTitle'),
      bean('Book extends Item', 'getAuthor'),
      'interface Notice {}',
      bean('Reminder implements Notice', 'getDue'),
      bean('Fine', 'getAmount'),
      bean('Hours', 'getOpening'),
      bean('Place', 'getFloor'),
      bean('Room extends Place', 'getSeats'),
      bean('Shelf extends Place', 'getRow'),
      `class Stock {
        static Item item() { return new Book(); }
        static Notice notice() { return new Reminder(); }
        static Fine fine() { return new Fine(); }
        private String all(Book b, Reminder r, Fine f, Hours h, Shelf s) {
          return b.getAuthor() + r.getDue() + f.getAmount() + h.getOpening() + s.getRow();
        }
      }`,
    ].join('\n'),
    'src/main/java/Desk.java': `${IMPORTS} import org.springframework.http.ResponseEntity;
      @RestController class Desk {
        @GetMapping("/item") Item item() { return Stock.item(); }
        @GetMapping("/notice") Notice notice() { return Stock.notice(); }
        @GetMapping("/fine") ResponseEntity<?> fine() { return ResponseEntity.ok(Stock.fine()); }
        @GetMapping("/room") Room room() { return null; }
        @GetMapping("/hours") Object hours() { return new Hours(); }
      }`,
  };

  it('has an open radius where a route may write it out without declaring its class', async () => {
    const { engine } = new TestProject(files);
    const open = [];
    for (const name of ['getTitle', 'getAuthor', 'getDue', 'getAmount', 'getOpening', 'getRow']) {
      const { radius } = await engine.ask('impact', { targets: [name], direction: 'dependents' });
      if (radius.open) open.push(name);
    }
    assert.deepEqual(open, ['getAuthor', 'getDue', 'getAmount', 'getOpening']);
  });

  it('has one in Kotlin, where the types on the way are not written', async () => {
    const { engine } = new TestProject({
      'pom.xml': files['pom.xml'],
      'src/main/java/App.java': application,
      'src/main/kotlin/Desk.kt': `import org.springframework.web.bind.annotation.*
        class Fine(val amount: Int)
        class Tally(val total: Int)
        fun fine() = Fine(1)
        fun latest() = mapOf("fine" to fine())
        fun count(): Int { return Tally(1).hashCode() }
        @RestController class Desk {
          @GetMapping("/all") fun all(): Any { return latest() }
          @GetMapping("/count") fun size(): Any { return count() }
        }`,
    });
    const isOpen = async (name: string) =>
      (await engine.ask('impact', { targets: [name], direction: 'dependents' })).radius.open;
    assert.deepEqual([await isOpen('amount'), await isOpen('total')], [true, false]);
  });

  it('has one however far below the handler its object is made, if the declared types on the way can hold it', async () => {
    const NAMES = ['Deep', 'InMap', 'Filled', 'Wrapped', 'Inner', 'Stored', 'Counted', 'Hidden'];
    const { engine } = new TestProject({
      'pom.xml': files['pom.xml'],
      'src/main/java/App.java': application,
      'src/main/java/Beans.java': [
        'import java.util.*; import lombok.Data; import org.springframework.data.repository.CrudRepository;',
        ...NAMES.map((name) => bean(name, `get${name}`)),
        `class Audit { ${NAMES.map((name) => `private String of(${name} it) { return it.get${name}(); }`).join(' ')} }`,
        'class Envelope { private Object data; Envelope(Object data) { this.data = data; } }',
        'class Outer { private Inner inner; public Inner getPart() { return inner; } }',
        'record Point(int across) {}',
        '@Data class Card { private String number; }',
        'interface Store extends CrudRepository<Stored, Long> {}',
        'interface Service { Object deep(); }',
        `class Impl implements Service {
          public Object deep() { return deeper(); }
          private Object deeper() { return List.of(new Deep(), new Outer(), new Point(1), new Card()); }
        }`,
        `class Work {
          private static Store store;
          static Map<String, Object> map() { return new HashMap<>() {{ put("it", inMap()); }}; }
          static InMap inMap() { return new InMap(); }
          static void fill(Map<String, Object> into) { into.put("it", new Filled()); }
          static Envelope wrap() { return new Envelope(new Wrapped()); }
          static Object stored() { return store.findAll(); }
          static int count() { return counted().hashCode(); }
          static Object counted() { return new Counted(); }
          static Object hidden() { return new Hidden(); }
        }`,
      ].join('\n'),
      'src/main/java/Desk.java': `${IMPORTS} import java.util.*; import org.springframework.http.ResponseEntity;
        @RestController class Desk {
          private Service service;
          @GetMapping("/deep") Object deep() { return service.deep(); }
          @GetMapping("/map") Map<String, Object> map() { return Work.map(); }
          @GetMapping("/fill") Map<String, ?> fill() { var all = new HashMap<String, Object>(); Work.fill(all); return all; }
          @GetMapping("/wrap") Envelope wrap() { return Work.wrap(); }
          @GetMapping("/stored") Object stored() { return Work.stored(); }
          @GetMapping("/count") Object count() { return Work.count(); }
          @GetMapping("/hidden") String hidden() { return Work.hidden() == null ? "no" : "yes"; }
          @PutMapping("/hidden") ResponseEntity<Void> hide() { Work.hidden(); return null; }
        }`,
    });
    const found: Record<string, number[]> = {};
    for (const name of [...NAMES.map((each) => `get${each}`), 'across', 'number']) {
      const { radius, gaps } = await engine.ask('impact', { targets: [name], direction: 'dependents' });
      const inDesk = gaps.filter(({ file, reason }) => file?.endsWith('Desk.java') && reason.includes(name));
      if (radius.open) found[name] = inDesk.map(({ line }) => line!);
    }
    assert.deepEqual(found, {
      getDeep: [5],
      getInMap: [6],
      getFilled: [7],
      getWrapped: [8],
      getInner: [5],
      getStored: [9],
      across: [5],
      number: [5],
    });
  });
});
