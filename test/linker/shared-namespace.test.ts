// Two languages in one namespace, as Kotlin and Java are. The second is a dialect that is written like Java, in `.dialect`
// files, and has other rules, so each test shows whose rules were followed.
import assert from 'node:assert/strict';
import { Flag, type FileFacts } from '../../src/facts/facts';
import { extractFile } from '../../src/languages/extract';
import { java } from '../../src/languages/java';
import { Linker } from '../../src/linker/linker';
import { parseFiles, sharedParser } from '../support/project';
import { Folders } from '../../src/common/folders';

const { rules } = java;
const dialect: typeof java = {
  ...java,
  id: 'dialect',
  rules: {
    vocabulary: { ...rules.vocabulary, iterate: ['cursor'], next: 'advance' },
    modules: {
      ...rules.modules,
      // The dialect has a built-in name for the workspace's `Row`.
      globalName: (name, ...rest) => rules.modules.globalName(name === 'Line' ? 'Row' : name, ...rest),
    },
    members: {
      ...rules.members,
      // The dialect's methods can also be called with the prefix `please`.
      lookUp: (receiver, name, space, ordinary, inference) =>
        name.startsWith('please')
          ? inference.members.lookUp(receiver, name.slice('please'.length).toLowerCase(), Flag.Method)
          : rules.members.lookUp!(receiver, name, space, ordinary, inference),
    },
    inheritance: { ...rules.inheritance, inheritsConstructors: true, inheritsPrivateMembers: true },
    types: { ...rules.types, conversion: undefined },
    calls: { ...rules.calls, overloads: 'first', checksArity: () => false },
  },
};

async function linkerOf(project: string): Promise<Linker> {
  const files = new Map<string, FileFacts>();
  for (const [path, text] of Object.entries({ ...parseFiles(project), [java.prelude.path]: java.prelude.text })) {
    const facts = await extractFile(await sharedParser(), path.replace(/\.dialect$/, '.java'), String(text));
    files.set(facts.path, Object.assign(facts, { language: path.endsWith('.dialect') ? dialect.id : java.id }));
  }
  const paths = [...files.keys()].sort();
  const source = {
    folders: new Folders({ root: '/project' }),
    facts: (path: string) => files.get(path),
    hasFile: (path: string) => files.has(path),
    paths: () => paths,
    text: () => undefined,
    providers: (key: string) => paths.filter((path) => files.get(path)!.provides.includes(key)),
  };
  return new Linker(source, [java, dialect]);
}

/** What `body` calls when it is written in each language. An unresolved call starts with `?`. */
async function callsOf(declarations: string, body: string): Promise<{ java: string[]; dialect: string[] }> {
  const from = async (extension: string): Promise<string[]> => {
    const project = `${declarations}\n-- User.${extension} --\nclass User { ${body} }`;
    const { edges, unresolved } = (await linkerOf(project)).link('User.java').file;
    return [
      ...edges.filter(({ kind }) => kind === 'calls').map(({ to }) => to.slice(to.indexOf('#') + 1)),
      ...unresolved.filter(({ isCall }) => isCall).map(({ name }) => `?${name}`),
    ].sort();
  };
  return { java: await from('java'), dialect: await from('dialect') };
}

const inBoth = (...calls: string[]) => ({ java: calls, dialect: calls });

describe('two languages in one namespace', () => {
  it("choose among overloads by the callee's rules", async () => {
    const methods = 'Loose put(Object value) { return null; } Tight put(String value) { return null; }';
    const declarations = `
      -- Best.java --
      class Best { ${methods} }
      -- First.dialect --
      class First { ${methods} }
      -- Results.java --
      class Loose { void mark() {} } class Tight { void mark() {} }`;
    const body = (type: string) => `void use(${type} store) { store.put("a").mark(); }`;
    assert.deepEqual(await callsOf(declarations, body('Best')), inBoth('Best.put(String)', 'Tight.mark'));
    // Where the first signature wins, all are one function, and only the result shows which was chosen.
    assert.deepEqual(
      await callsOf(declarations, body('First')),
      inBoth('First.put(Object)', 'First.put(String)', 'Loose.mark'),
    );
  });

  it("convert arguments by the callee's rules", async () => {
    const declarations =
      '-- Sum.java --\nclass Sum { void add(long n) {} void add(boolean b) {} void add(double n) {} }';
    assert.deepEqual(await callsOf(declarations, 'void use(Sum sum, int n) { sum.add(n); }'), inBoth('Sum.add(long)'));
  });

  it("look members up by the class's rules", async () => {
    const declarations = '-- Door.dialect --\nclass Door { void open() {} }';
    assert.deepEqual(await callsOf(declarations, 'void use(Door door) { door.pleaseOpen(); }'), inBoth('Door.open'));
  });

  it("let the caller's language add to what another language's class has", async () => {
    const declarations = '-- Door.java --\nclass Door { void open() {} }';
    assert.deepEqual(await callsOf(declarations, 'void use(Door door) { door.pleaseOpen(); }'), {
      java: ['?pleaseOpen'],
      dialect: ['Door.open'],
    });
  });

  it('inherit a member by the rules of the base that declares it', async () => {
    const declarations = `
      -- Closed.java --
      class Closed { private void hidden() {} }
      -- Open.dialect --
      class Open extends Closed { private void shared() {} }
      -- Leaf.java --
      class Leaf extends Open {}`;
    assert.deepEqual(
      await callsOf(declarations, 'void use(Leaf leaf) { leaf.shared(); leaf.hidden(); }'),
      inBoth('?hidden', 'Open.shared'),
    );
  });

  it("inherit constructors by the subclass's rules", async () => {
    const declarations = `
      -- Base.java --
      class Base { Base(String name) {} }
      -- Heir.dialect --
      class Heir extends Base {}`;
    assert.deepEqual(await callsOf(declarations, 'void use() { new Heir("a"); }'), inBoth('Base.Base', 'Heir'));
  });

  it("name a protocol's members by the class's vocabulary", async () => {
    const declarations = `
      -- Row.java --
      class Row { void save() {} }
      -- Rows.dialect --
      class Rows { Rows cursor() { return this; } Row advance() { return null; } }`;
    assert.deepEqual(
      await callsOf(declarations, 'void use(Rows rows) { for (var row : rows) row.save(); }'),
      inBoth('Row.save'),
    );
  });

  it("read the types in a declaration by its own language's rules", async () => {
    const declarations = `
      -- Row.java --
      class Row { void save() {} }
      -- Rows.dialect --
      class Rows { static Line chosen; }`;
    assert.deepEqual(await callsOf(declarations, 'void use() { Rows.chosen.save(); }'), inBoth('Row.save'));
  });

  it('count arguments only where both languages do', async () => {
    const user = 'class User { void use(Strict strict, Lax lax) { strict.run(1); lax.run(1); } }';
    const linker = await linkerOf(
      `-- Strict.java --\nclass Strict { void run() {} }\n-- Lax.dialect --\nclass Lax { void run() {} }\n-- User.java --\n${user}`,
    );
    assert.equal(linker.misfit('User.java', user.indexOf('run')), 'passes 1 argument, but at most 0 are taken');
    assert.equal(linker.misfit('User.java', user.lastIndexOf('run')), undefined);
  });
});
