import assert from 'node:assert/strict';
import { assertPasses, brokenIn, edited, reasonsIn, type Edit, type Texts } from './support';

const CARGO = { 'Cargo.toml': '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n' };

describe('an override that says so', () => {
  const CASES: [base: string, sub: string, files: Texts][] = [
    [
      'Base.java',
      'Sub.java',
      {
        'Base.java': 'class Base { void save(int n) {} }',
        'Sub.java': 'class Sub extends Base {\n@Override void save(int n) {} }',
      },
    ],
    [
      'Base.kt',
      'Sub.kt',
      {
        'Base.kt': 'open class Base {\nopen fun save(n: Int) {}\n}\n',
        'Sub.kt': 'class Sub : Base() {\noverride fun save(n: Int) {}\n}\n',
      },
    ],
    [
      'Base.cs',
      'Sub.cs',
      {
        'Base.cs': 'class Base { public virtual void save(int n) {} }',
        'Sub.cs': 'class Sub : Base {\npublic override void save(int n) {} }',
      },
    ],
    [
      'base.ts',
      'sub.ts',
      {
        'base.ts': 'export class Base { save(n: number) {} }',
        'sub.ts': "import { Base } from './base'; class Sub extends Base {\noverride save(n: number) {} }",
      },
    ],
    [
      'base.hpp',
      'sub.cpp',
      {
        'base.hpp': 'class Base { public: virtual void save(int n) {} };\n',
        'sub.cpp': '#include "base.hpp"\nclass Sub : public Base { void save(int n) override {} };\n',
      },
    ],
    [
      'Base.php',
      'Sub.php',
      {
        'Base.php': '<?php class Base { function save($n) {} }',
        'Sub.php': '<?php class Sub extends Base {\n#[\\Override] function save($n) {} }',
      },
    ],
    [
      'src/lib.rs',
      'src/sub.rs',
      {
        ...CARGO,
        'src/lib.rs': 'mod sub;\npub trait Base { fn save(&self) {} }',
        'src/sub.rs': 'struct Sub; impl crate::Base for Sub {\nfn save(&self) {} }',
      },
    ],
  ];
  for (const [base, sub, files] of CASES) {
    it(`is broken in ${sub} unless it is renamed with its base`, async () => {
      assert.deepEqual(brokenIn(await edited(files, [base, 'save', 'store'])), [`${sub}:2`]);
      await assertPasses(files, [base, 'save', 'store'], [sub, 'save', 'store']);
    });
  }

  const java = CASES[0][2];

  it('is broken if only its base takes other parameters', async () => {
    for (const parameters of ['int n, int m', 'String n']) {
      assert.deepEqual(reasonsIn(await edited(java, ['Base.java', 'int n', parameters])), [
        'Sub.java:2 `Sub.save` overrides `Base.save`, which takes other parameters',
      ]);
      await assertPasses(java, ['Base.java', 'int n', parameters], ['Sub.java', 'int n', parameters]);
    }
  });

  it('stays whole if its base moves up, becomes generic or is generated', async () => {
    await assertPasses(java, ['Base.java', 'class Base {', 'class Base extends Top {} class Top {']);
    await assertPasses(java, ['Base.java', 'Base { void save(int', 'Base<T> { void save(T']);
    const getter = {
      'Base.java': 'class Base { int size; int getSize() { return size; } }',
      'Sub.java': 'class Sub extends Base { @Override int getSize() { return 1; } }',
    };
    await assertPasses(
      getter,
      ['Base.java', ' int getSize() { return size; }', ''],
      ['Base.java', 'class', '@lombok.Getter class'],
    );
  });

  it('stays whole if an outside base or the root class may have the method', async () => {
    const outside = { ...java, 'Base.java': 'class Base extends org.lib.Store { void save(int n) {} }' };
    await assertPasses(outside, ['Base.java', 'void save(int n) {}', '']);
    const root = {
      'Base.java': 'class Base { public int hashCode() { return 1; } }',
      'Sub.java': 'class Sub extends Base { @Override public int hashCode() { return 2; } }',
    };
    await assertPasses(root, ['Base.java', 'public int hashCode() { return 1; }', '']);
  });
});

describe('an override that does not say so', () => {
  const python = {
    'base.py': 'class Base:\n    def run(self):\n        return self.load()\n    def load(self):\n        return 1\n',
    'sub.py': 'from base import Base\nclass Sub(Base):\n    def load(self):\n        return 2\n',
  };
  const CASES: [base: string, sub: string, files: Texts][] = [
    ['base.py', 'sub.py', python],
    [
      'base.rb',
      'sub.rb',
      {
        'base.rb': 'class Base\n  def run\n    load_rows\n  end\n  def load_rows\n    1\n  end\nend\n',
        'sub.rb': "require_relative 'base'\nclass Sub < Base\n  def load_rows\n    2\n  end\nend\n",
      },
    ],
    [
      'base.ts',
      'sub.ts',
      {
        'base.ts': 'export class Base { run() { return this.load(); } load() { return 1; } }',
        'sub.ts': "import { Base } from './base';\nexport class Sub extends Base {\nload() { return 2; } }",
      },
    ],
  ];
  for (const [base, sub, files] of CASES) {
    it(`is broken in ${sub} unless it is renamed with its base`, async () => {
      assert.deepEqual(brokenIn(await edited(files, [base, 'load', 'fetch'])), [`${sub}:3`]);
      await assertPasses(files, [base, 'load', 'fetch'], [sub, 'load', 'fetch']);
    });
  }

  const withoutHook: Edit = ['base.py', 'self.load()\n    def load(self):\n        return 1', '1'];
  const outside = { ...python, 'base.py': `from lib import Feed\n${python['base.py'].replace('Base', 'Base(Feed)')}` };

  it('is broken if its base is removed and a caller stays', async () => {
    assert.deepEqual(reasonsIn(await edited(python, withoutHook)), [
      'sub.py:3 `Sub.load` overrides `Base.load`, which was removed, so it is no longer called',
    ]);
  });

  it('is broken by a rename below an outside base, but not by a removal', async () => {
    assert.deepEqual(reasonsIn(await edited(outside, ['base.py', 'load', 'fetch'])), [
      'sub.py:3 `Sub.load` overrides `Base.load`, which was renamed to `fetch`, so it is no longer called',
    ]);
    await assertPasses(outside, withoutHook);
  });

  it('stays whole while something may call it', async () => {
    await assertPasses(python, ['base.py', '    def load(self):\n        return 1\n', '']);
    await assertPasses({ ...python, 'use.py': 'from sub import Sub\nSub().load()\n' }, ['base.py', 'load', 'fetch']);
    await assertPasses(python, ['base.py', 'load', 'fetch'], ['base.py', 'return 1', "return getattr(self, 'load')()"]);
  });

  it('stays whole if the new name is overridden too, or the callers are gone', async () => {
    await assertPasses(
      python,
      ['base.py', 'load', 'fetch'],
      ['sub.py', 'return 2', 'return 2\n    def fetch(self):\n        return 2'],
    );
    await assertPasses(python, ['base.py', python['base.py'], 'class Base:\n    pass\n']);
  });
});

describe('a new member that classes must implement', () => {
  /** `//` in either file is where the member goes. */
  const CASES: [base: string, sub: string, files: Texts, required: string, given: string, optional: string][] = [
    [
      'Base.java',
      'Sub.java',
      {
        'Base.java': 'interface Base {\n//\n}',
        'Sub.java': '\nclass Sub implements Base, java.io.Serializable {\n//\n}',
      },
      'void save();',
      'public void save() {}',
      'default void save() {}',
    ],
    [
      'Base.kt',
      'Sub.kt',
      { 'Base.kt': 'interface Base {\n//\n}\n', 'Sub.kt': '\nclass Sub : Base {\n//\n}\n' },
      'val size: Int',
      'override val size = 1',
      'val size: Int get() = 1',
    ],
    [
      'Base.cs',
      'Sub.cs',
      { 'Base.cs': 'interface Base {\n//\n}', 'Sub.cs': '\nclass Sub : Base, System.IDisposable {\n//\n}' },
      'int Size { get; }',
      'int Base.Size => 1;',
      'int Size => 1;',
    ],
    [
      'base.ts',
      'sub.ts',
      {
        'base.ts': 'export interface Base {\n//\n}',
        'sub.ts': "import { Base } from './base';\nclass Sub implements Base {\n//\n}",
      },
      'size: number;',
      'constructor(public size: number) {}',
      'size?: number;',
    ],
    [
      'Base.php',
      'Sub.php',
      { 'Base.php': '<?php abstract class Base {\n//\n}', 'Sub.php': '<?php\nclass Sub extends Base {\n//\n}' },
      'abstract function save();',
      'function Save() {}',
      'function save() {}',
    ],
    [
      'src/lib.rs',
      'src/sub.rs',
      {
        ...CARGO,
        'src/lib.rs': 'mod sub;\npub trait Base {\nfn load(&self) {}\n//\n}',
        'src/sub.rs': 'struct Sub;\nimpl crate::Base for Sub {\nfn load(&self) {}\n//\n}',
      },
      'fn save(&self);',
      'fn save(&self) {}',
      'fn save(&self) {}',
    ],
  ];
  for (const [base, sub, files, required, given, optional] of CASES) {
    it(`breaks the class in ${sub}, unless that has it or can do without`, async () => {
      assert.deepEqual(brokenIn(await edited(files, [base, '//', required])), [`${sub}:2`]);
      await assertPasses(files, [base, '//', required], [sub, '//', given]);
      await assertPasses(files, [base, '//', optional]);
    });
  }

  const beside = ([base, sub, files, required]: (typeof CASES)[number], text: string) =>
    edited({ ...files, [sub]: text }, [base, '//', required]);
  const [java, kotlin, csharp, typescript, php, rust] = CASES;

  it('breaks a class below an abstract one, an anonymous class, and one with only an overload', async () => {
    const text = `abstract class Half implements Base {}
      class Sub extends Half {}
      class Other implements Base { public void save(int n) {} }
      class Maker { Base make() { return new Base() { int n; }; } }`;
    assert.deepEqual(reasonsIn(await beside(java, text)), [
      'Sub.java:2 `Sub` does not implement `Base.save`',
      'Sub.java:3 `Other` does not implement `Base.save`',
      'Sub.java:4 this class does not implement `Base.save`',
    ]);
  });

  it('breaks a class that loses its implementation', async () => {
    const files = {
      'Base.java': 'interface Base { void save(); }',
      'Sub.java': 'class Sub implements Base { public void save() {} }',
    };
    assert.deepEqual(brokenIn(await edited(files, ['Sub.java', 'save', 'store'])), ['Sub.java:1']);
  });

  const IMPORT = "import { Base } from './base';";
  const SUPPLIED: [string, (typeof CASES)[number], string][] = [
    ['a superclass', java, 'class Top { public void save() {} } class Sub extends Top implements Base {}'],
    ['an outside superclass', java, 'class Sub extends org.lib.Store implements Base {}'],
    [
      'a default of a subinterface',
      java,
      'interface Mid extends Base { default void save() {} } class Sub implements Mid {}',
    ],
    ['the constants of an enum', java, 'enum Sub implements Base { A { public void save() {} } }'],
    ['a delegate', kotlin, 'class Sub(other: Base) : Base by other\n'],
    ['a constructor', kotlin, 'class Sub(override val size: Int) : Base\n'],
    ['a generated part', csharp, 'partial class Sub : Base {}'],
    ['a positional record', csharp, 'record Sub(int Size) : Base;'],
    ['a merged interface', typescript, `${IMPORT} interface Sub extends Base {} class Sub implements Base {}`],
    ['a mixin', typescript, `${IMPORT} import { mix } from 'lib'; class Sub extends mix(Object) implements Base {}`],
    [
      'a mapped type',
      typescript,
      `${IMPORT} class Sub implements Partial<Base> {} type Few = Omit<Base, 'size'>; class B implements Few {}`,
    ],
    ['a trait', php, '<?php trait Saves { function save() {} } class Sub extends Base { use Saves; }'],
    ['an outside trait', php, '<?php class Sub extends Base { use \\Lib\\Saves; }'],
    ['a macro', rust, 'struct Sub;\nimpl crate::Base for Sub {\n    fn load(&self) {}\n    forward!();\n}'],
    [
      'the block of a supertrait',
      rust,
      'struct Sub; trait More: crate::Base { fn more(&self); } impl More for Sub { fn more(&self) {} } impl<T> crate::Base for T { fn save(&self) {} }',
    ],
  ];
  for (const [what, language, text] of SUPPLIED)
    it(`breaks nothing where ${what} may settle it`, async () =>
      assert.deepEqual(reasonsIn(await beside(language, text)), []));

  it('breaks no class in a TypeScript test, which may not be type-checked', async () => {
    const [base, sub, files, required] = typescript;
    await assertPasses({ [base]: files[base], 'sub.test.ts': files[sub] }, [base, '//', required]);
  });

  describe('in Python', () => {
    const files = {
      'base.py':
        'from abc import ABC, abstractmethod\nclass Base(ABC):\n    @abstractmethod\n    def load(self): ...\n    #\n',
      'sub.py': 'from base import Base\nclass Half(Base):\n    pass\nclass Sub(Half):\n    def load(self): ...\n',
    };
    const addition: Edit = ['base.py', '#', '@abstractmethod\n    def save(self): ...'];

    it('breaks the class that is meant to have instances', async () => {
      assert.deepEqual(reasonsIn(await edited(files, addition)), ['sub.py:4 `Sub` does not implement `Base.save`']);
    });

    it('breaks nothing if a base has it, or nothing enforces it', async () => {
      await assertPasses(files, addition, ['sub.py', 'pass', 'def save(self): ...']);
      await assertPasses({ ...files, 'base.py': files['base.py'].replace('(ABC)', '') }, addition);
    });
  });
});

describe('a Go type that stops fitting an interface', () => {
  const files = {
    'go.mod': 'module example.com/demo\n',
    'store.go':
      'package demo\ntype Store interface {\n  Save(n int) error\n}\nfunc Use(s Store) {}\ntype App struct { store Store }\n',
    'disk.go': 'package demo\ntype Disk struct{}\nfunc NewDisk() *Disk { return &Disk{} }\n',
    'save.go': 'package demo\nfunc (d *Disk) Save(n int) error { return nil }\n',
    'use.go': `package demo
var _ Store = (*Disk)(nil)
func passes() { Use(NewDisk()) }
func returns() (Store, error) { return &Disk{}, nil }
func declares() { var s Store = NewDisk(); Use(s) }
func assigns(a *App) { a.store = NewDisk() }
func builds() App { return App{store: NewDisk()} }
func lists() { all := []Store{NewDisk()}; Use(all[0]) }
func keeps() *Disk { d := NewDisk(); return d }
`,
  };
  const PLACES = [2, 3, 4, 5, 6, 7, 8].map((line) => `use.go:${line}`);

  it('is broken wherever it is used as that interface', async () => {
    const result = await edited(files, ['save.go', 'Save', 'Write']);
    assert.deepEqual(brokenIn(result), PLACES);
    assert.equal(result.broken[0].reason, 'uses `Disk` as `Store`, but it has no method `Save`');
    assert.deepEqual(result.broken[0].cause, { file: 'save.go', line: 2 });
  });

  it('is broken by another signature on either side, and by a new method', async () => {
    assert.deepEqual(brokenIn(await edited(files, ['save.go', 'n int', 'n string'])), PLACES);
    assert.deepEqual(brokenIn(await edited(files, ['store.go', 'int) error', 'int) (int, error)'])), PLACES);
    assert.deepEqual(brokenIn(await edited(files, ['store.go', 'error', 'error\n  Close()'])), PLACES);
  });

  it('stays whole if both sides change, or it only fitted by chance', async () => {
    await assertPasses(files, ['save.go', 'Save', 'Write'], ['store.go', 'Save', 'Write']);
    await assertPasses({ ...files, 'use.go': 'package demo\nvar d = NewDisk()\n' }, ['save.go', 'Save', 'Write']);
  });

  it('stays whole if what it embeds may have the method', async () => {
    for (const embedded of ['Store', 'lib.File']) {
      const disk = files['disk.go']
        .replace('struct{}', `struct{ ${embedded} }`)
        .replace('\n', '\nimport "other.org/lib"\n');
      await assertPasses({ ...files, 'disk.go': disk }, ['save.go', 'Save', 'Write']);
    }
  });
});
