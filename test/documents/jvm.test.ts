// Each of these folders in fixtures/ is a small application with near misses. Its expected.txt lists every edge from or to
// a document, so a false one fails as a missing one does.
import assert from 'node:assert/strict';
import path from 'node:path';
import { isDocument } from '../../src/documents/registry';
import type { Gap } from '../../src/graph/model';
import { snapshotOf, TestProject, type Files } from '../support/project';
import { fixture } from './fixture';
import { checkRandomEdits } from './random-edits';

/** For a longer search: TEMPLATE_EDITS=1000. */
const EDITS = Number(process.env.TEMPLATE_EDITS ?? 8);

const JAVA = 'src/main/java/zoo';
const RESOURCES = 'src/main/resources';

const short = (id: string) => id.replace(/.*\.java#|src\/main\/resources\/(?:templates\/|mappers\/)?/, '');

function edgesOf({ graph }): string[] {
  return [...graph.nodes()]
    .flatMap((node) => [...node.outgoing, ...node.indirectOutgoing])
    .filter(({ from, to, kind }) => kind !== 'imports' && (isDocument(from.file) || isDocument(to.file)))
    .map(
      ({ from, to, kind, confidence }) => `${short(from.symbol.id)} -> ${short(to.symbol.id)}  ${kind} ${confidence}`,
    )
    .sort();
}

/** A fixture in git, with the questions that the tests ask of it. */
function application(name: string, more: Record<string, string> = {}) {
  const files = { ...fixture(name), ...more };
  let project: TestProject;
  before(() => (project = new TestProject(files, { git: true })));
  afterEach(() => {
    project.git('reset', '-q', '--hard');
    project.git('clean', '-qfd');
  });
  const edit = (file: string, old: string, now: string) => {
    assert.ok(files[file].includes(old), `${file} has ${old}`);
    return { [file]: files[file].replace(old, () => now) };
  };
  const review = (changed: Files, ...removed: string[]) => {
    project.write(changed);
    project.remove(...removed);
    return project.engine.ask('diff', { change: { kind: 'workTree' }, depth: 6 });
  };
  return {
    files,
    edit,
    review,
    ask: (question, parameters) => project.engine.ask(question, parameters) as Promise<{ gaps: Gap[] }>,
    brokenBy: async (changed: Files, ...removed: string[]) =>
      (await review(changed, ...removed)).broken.map(({ file, line }) => `${path.basename(file)}:${line}`),
    changesBy: async (changed: Files) => (await review(changed)).changes.map(({ id }) => short(id)),
    async dependentsOf(target: string) {
      const { nodes } = await project.engine.ask('impact', { targets: [target], depth: 6, direction: 'dependents' });
      return nodes.map(({ id }) => short(id)).sort();
    },
  };
}

describe("the JVM's documents", () => {
  for (const name of ['thymeleaf', 'mybatis', 'spring-beans', 'settings']) {
    const { 'expected.txt': expected, ...files } = fixture(name);

    it(`have exactly the edges of the fixture ${name}`, async () => {
      const snapshot = await snapshotOf(files);
      assert.deepEqual(snapshot.skipped, []);
      assert.deepEqual(edgesOf(snapshot), expected.split(/\r?\n/).filter(Boolean));
    });

    it(`have the same edges with CRLF and a byte order mark: ${name}`, async () => {
      const saved = Object.entries(files).map(([file, text]) => [file, `\ufeff${text.replace(/\r?\n/g, '\r\n')}`]);
      assert.deepEqual(edgesOf(await snapshotOf(Object.fromEntries(saved))), expected.split(/\r?\n/).filter(Boolean));
    });

    it(`give the same index after random edits as a cold one: ${name}`, () =>
      checkRandomEdits(
        Object.entries(files)
          .map(([file, text]) => `-- ${file} --\n${text}`)
          .join(''),
        EDITS,
      ));
  }

  describe('Thymeleaf', () => {
    const { files, edit, brokenBy, changesBy, ask } = application('thymeleaf');
    const PEN = `${JAVA}/Pen.java`;
    const SHOW = `${RESOURCES}/templates/pens/show.html`;

    it('breaks the uses of a getter that is renamed', async () => {
      assert.deepEqual(await brokenBy(edit(PEN, 'getLabel', 'getTitle')), [
        'PenPages.java:30',
        'form.html:2',
        'list.html:3',
      ]);
    });

    it('breaks the field that a caller of a fragment names', async () => {
      assert.deepEqual(await brokenBy(edit(PEN, 'getNote', 'getRemark')), ['form.html:3']);
    });

    it('breaks nothing where the property is still there in another form', async () => {
      assert.deepEqual(await brokenBy(edit(PEN, 'boolean isOpen()', 'Boolean getOpen()')), []);
      assert.deepEqual(await brokenBy(edit(PEN, 'boolean isOpen() { return true; }', 'boolean open;')), []);
    });

    it('breaks nothing where a subclass or an outside base may have the property', async () => {
      const without = edit(PEN, 'public boolean isOpen() { return true; }', '');
      const subclass = 'package zoo; class Pool extends Pen { public boolean isOpen() { return true; } }';
      assert.deepEqual(await brokenBy({ ...without, [`${JAVA}/Pool.java`]: subclass }), []);
      const based = without[PEN].replace('class Pen', 'class Pen extends org.other.Place');
      assert.deepEqual(await brokenBy({ [PEN]: based }, `${JAVA}/Pool.java`), []);
    });

    it('breaks the name of a view that is removed, unless another engine has it', async () => {
      assert.deepEqual(await brokenBy({}, SHOW), ['PenPages.java:24']);
      assert.deepEqual(await brokenBy({ [SHOW.replace('.html', '.ftlh')]: 'Pen' }), []);
    });

    it('breaks a link and a redirect whose route is gone', async () => {
      const moved = edit(`${JAVA}/PenPages.java`, '@GetMapping("/pens")', '@GetMapping("/cages")');
      assert.deepEqual(await brokenBy(moved), ['PenPages.java:32']);
      const other = edit(`${JAVA}/PenPages.java`, '@PostMapping("/pens")', '@PostMapping("/cages")');
      assert.deepEqual(await brokenBy(other), ['form.html:1']);
    });

    it('takes layout and comments for no change', async () => {
      assert.deepEqual(await changesBy({ [SHOW]: `<!-- A pen -->\n${files[SHOW].replaceAll('\n  ', '\n\t')}` }), []);
      assert.deepEqual(await changesBy(edit(SHOW, 'animals[0]', 'animals[1]')), ['pens/show.html']);
    });

    it('lists a property of a variable that is not known as a gap', async () => {
      const { gaps } = await ask('impact', { targets: ['Pen.getUnused'] });
      const inTemplates = gaps.filter(({ file }) => file.includes('templates/'));
      assert.deepEqual(
        inTemplates.map(({ file, line }) => `${path.basename(file)}:${line}`),
        ['list.html:10'],
      );
    });
  });

  describe('MyBatis', () => {
    const ANIMALS = `${RESOURCES}/mappers/Animals.xml`;
    const KEEPERS = `${RESOURCES}/mappers/Keepers.xml`;
    const { files, edit, brokenBy, changesBy, dependentsOf } = application('mybatis', {
      [`${JAVA}/Cages.java`]: 'package zoo; interface Cages { int a(int x, int y); int b(int x, int y); }',
      [`${RESOURCES}/mappers/Cages.xml`]: `<mapper namespace="zoo.Cages"><sql id="at">#{x}</sql>
        <delete id="a"><include refid="at"/></delete><delete id="b"><include refid="at"/></delete></mapper>`,
    });

    it('leads from a statement to the callers of its method and no others', async () => {
      assert.deepEqual(await changesBy(edit(ANIMALS, 'where name =', 'where label =')), ['Animals.xml#named']);
      assert.deepEqual(await dependentsOf(`${ANIMALS}#named`), ['Animals.named', 'Office.find']);
      assert.deepEqual(await dependentsOf(`${RESOURCES}/mappers/Cages.xml#a`), ['Cages.a']);
    });

    it("takes the name that a method shares with its statement for the method's", async () => {
      assert.deepEqual(await dependentsOf('Animals.named'), await dependentsOf(`${JAVA}/Animals.java#Animals.named`));
    });

    it('breaks a method that is renamed with its calls and without its statement', async () => {
      const renamed = {
        ...edit(`${JAVA}/Animals.java`, ' named(', ' called('),
        ...edit(`${JAVA}/Office.java`, 'animals.named(', 'animals.called('),
      };
      assert.match((await brokenBy(renamed)).join(), /^Animals\.java:\d+$/);
      assert.deepEqual(await brokenBy(edit(ANIMALS, 'id="named"', 'id="called"')), []);
    });

    it('breaks nothing while an attribute is half typed', async () => {
      assert.deepEqual(await brokenBy(edit(KEEPERS, '<select id="named"', '<select id="ot\n<select id="named"')), []);
    });

    it('takes the layout of SQL for no change, but not that of its strings', async () => {
      assert.deepEqual(await changesBy(edit(KEEPERS, 'badge, home_phone from', 'badge,home_phone\n  from')), []);
      assert.deepEqual(
        await changesBy({ ...edit(ANIMALS, "'sample.id'", "'sample. id'"), [KEEPERS]: files[KEEPERS] }),
        ['Animals.xml#filter'],
      );
    });

    it('breaks a property, a parameter and an alias that are renamed', async () => {
      assert.deepEqual(await brokenBy(edit(`${JAVA}/Animal.java`, 'isHungry', 'isFed')), ['Animals.xml:22']);
      const restored = { [`${JAVA}/Animal.java`]: files[`${JAVA}/Animal.java`] };
      const renamed = {
        ...edit(`${JAVA}/Animals.java`, '"keepers"', '"staff"'),
        ...edit(`${JAVA}/Keeper.java`, '"staff"', '"crew"'),
      };
      assert.deepEqual(await brokenBy({ ...restored, ...renamed }), ['Animals.xml:8', 'Animals.xml:17']);
    });

    it('breaks a property in the SQL of an annotation', async () => {
      assert.deepEqual(await brokenBy(edit(`${JAVA}/Animal.java`, 'int birthYear', 'int born')), ['Animals.java:18']);
    });

    it('breaks nothing where the field takes the place of an accessor', async () => {
      assert.deepEqual(await brokenBy(edit(`${JAVA}/Animal.java`, 'getName', 'nameOrNone')), []);
    });

    it('breaks the method and the mapping whose statement is gone, unless an annotation has it', async () => {
      assert.deepEqual(await brokenBy(edit(KEEPERS, 'id="named"', 'id="called"')), ['Keepers.java:4', 'Animals.xml:7']);
      assert.deepEqual(
        await brokenBy(edit(`${JAVA}/Keepers.java`, 'Keeper named', '@Select("select 1") Keeper named')),
        [],
      );
    });
  });

  describe('beans in XML', () => {
    const FEEDER = `${JAVA}/Feeder.java`;
    const { files, edit, brokenBy, ask } = application('spring-beans', {
      [`${RESOURCES}/jobs.xml`]: '<jobs><job run="getShelves" by="zoo.parts.Robot"/></jobs>',
    });

    it('breaks a setter, a method and a constructor that are gone', async () => {
      const edited = files[FEEDER]
        .replace('setPortions', 'setMeals')
        .replace('warm', 'heat')
        .replace('public Feeder(Store store) {}', '');
      assert.deepEqual(await brokenBy({ [FEEDER]: edited }), ['beans.xml:9', 'beans.xml:9', 'beans.xml:11']);
    });

    it('breaks a class that is removed, unless it is written in another language', async () => {
      assert.deepEqual(await brokenBy({}, FEEDER), ['beans.xml:9']);
      assert.deepEqual(await brokenBy({ [`${JAVA}/Feeder.scala`]: 'class Feeder' }), []);
    });

    it('breaks nothing where a default method is gone', async () => {
      assert.deepEqual(await brokenBy(edit(`${JAVA}/Store.java`, 'start', 'begin')), []);
    });

    it('still searches other XML as text', async () => {
      const { gaps } = await ask('impact', { targets: ['Store.getShelves'] });
      assert.ok(gaps.some(({ file }) => file.endsWith('jobs.xml')));
    });
  });

  describe('settings', () => {
    const YAML = `gate/${RESOURCES}/application.yml`;
    const LOCAL = `gate/${RESOURCES}/application-local.properties`;
    const { files, edit, changesBy, review, ask } = application('settings', {
      [LOCAL]: 'gate.colour=plain-value\ngate.password=tiger-lily\n',
      'Api/Api.csproj': '<Project></Project>',
      'Api/Program.cs': 'class Program {}',
      'Api/appsettings.json': '{ "Gate": { "Limit": 1, /* why */ "Names": ["a"] } }',
    });
    const isExposed = async (key: string) =>
      (await ask('impact', { targets: [`${YAML}#${key}`] })).gaps.some(({ reason }) =>
        reason.startsWith(`the key \`${key}\``),
      );

    it('take only a changed value for a change, of its key alone', async () => {
      assert.deepEqual(await changesBy(edit(YAML, 'colour: green', "colour:   'green' # or red")), []);
      assert.deepEqual(await changesBy(edit(YAML, 'names:\n    - north', 'names: [north]')), []);
      assert.deepEqual(await changesBy(edit(YAML, 'monday: 5', 'monday: 6')), [
        'gate/application.yml#gate.prices.monday',
      ]);
    });

    it('take a key that moves to another profile for a change', async () => {
      const moved = `${files[YAML].replace('  unread: 1\n', '')}---\nspring.config.activate.on-profile: night\ngate.unread: 1\n`;
      assert.ok((await changesBy({ [YAML]: moved })).includes('gate/application.yml#gate.unread'));
    });

    it('read the settings of .NET too', async () => {
      assert.deepEqual(await changesBy(edit('Api/appsettings.json', '"a"', '"b"')), [
        'Api/appsettings.json#Gate.Names',
      ]);
    });

    it('leave a key exposed that nothing of ours reads, or that the framework reads too', async () => {
      assert.equal(await isExposed('gate.maxVisitors'), false);
      assert.equal(await isExposed('gate.unread'), true);
      assert.equal(await isExposed('server.port'), true);
      await review(edit(`gate/${JAVA}/Gate.java`, '"gate.prices." + day', 'day'));
      assert.equal(await isExposed('gate.maxVisitors'), true);
    });

    it('report a file that does not parse', async () => {
      const { unanalysed } = await review(edit(YAML, 'colour: green', 'colour: [green'));
      assert.match(unanalysed[0].reason, /syntax error/);
    });

    it('put no value into an answer, and no secret into a prompt', async () => {
      const answer = await review({ [LOCAL]: 'gate.colour=other-value\ngate.password=water-lily\n' });
      assert.equal(answer.changes.length, 2);
      assert.doesNotMatch(JSON.stringify(answer), /-value|-lily/);
      const ofCode = JSON.stringify(await ask('context', { targets: ['Gate.colour'] }));
      assert.match(ofCode, /gate\.colour=\[masked\]/);
      assert.doesNotMatch(ofCode, /-value|green/);
      const ofChange = JSON.stringify(await ask('context', { change: { kind: 'workTree' } }));
      assert.match(ofChange, /gate\.password=\[masked\]/);
      assert.doesNotMatch(ofChange, /-lily/);
    });
  });
});
