import assert from 'node:assert/strict';
import { addedDependencies } from '../../src/card/dependencies';

describe('added dependencies', () => {
  const MANIFESTS = [
    ['package.json', '{"dependencies":{"a":"1"}}', '{"devDependencies":{"a":"2","b":"1"},"scripts":{"c":""}}'],
    ['requirements-dev.txt', 'A_x==1\n', '# c\na-x>=2\n-r base.txt\nb[extra]; python_version<"4"\n'],
    [
      'pyproject.toml',
      '[project]\ndependencies=["a"]',
      '[project]\ndependencies=["a>1"]\n[project.optional-dependencies]\ndev=["b"]',
    ],
    ['pyproject.toml', '', '[tool.poetry.dependencies]\npython="3"\nb="1"'],
    ['setup.py', 'setup(install_requires=["a"])', 'setup(install_requires=["a[x]", "b>=1"], name="c")'],
    ['setup.py', 'setup(extras_require={"x": ["a"]})', 'setup(extras_require={"x": ["a"], "y": ["b"]}, name="c")'],
    ['setup.cfg', '', '[options.extras_require]\nx =\n    b>=1\n\n[flake8]\nselect = c\n'],
    ['Cargo.toml', '[dependencies]\na="1"', '[dependencies]\na="2"\n[dev-dependencies.b]\nversion="1"'],
    ['setup.py', '', 'setup(install_requires=[\n  # "a", it\'s slow]\n  "b",  # or "c"\n])'],
    ['packages.config', '', '<packages><!-- <package id="a"/> --><package id="b" version="1"/></packages>'],
    ['App.csproj', '', `<Project><!-- <PackageReference Include="a" /> --><PackageReference Include='b' /></Project>`],
    [
      'App.csproj',
      '<Project><!--\n<PackageReference Include="b"/>\n--></Project>',
      '<Project><PackageReference Include="b"/></Project>',
    ],
    [
      'App.fsproj',
      '<Project><PackageReference Include="a"/></Project>',
      `<Project><packagereference Condition="'$(V)' > '1'" include = "A; b"/></Project>`,
    ],
    [
      'Directory.Packages.props',
      '',
      '<?xml version="1.0"?><Project><PackageVersion Update="a"/><GlobalPackageReference Include="b"/></Project>',
    ],
  ];
  for (const [file, before, after] of MANIFESTS) {
    it(`are read from ${file}`, () => assert.deepEqual(addedDependencies(file, before, after), ['b']));
  }

  it('are read from go.mod, without the indirect ones', () => {
    assert.deepEqual(
      addedDependencies(
        'go.mod',
        '',
        'module x.io/me\nrequire (\n\tx.io/b v1.0.0 // for the cart\n\tx.io/c v1.0.0 // indirect\n)\nexclude (\n\tx.io/d v1.0.0\n)\n',
      ),
      ['x.io/b'],
    );
  });

  it('are read from a POM by group and artifact, without comments, text and exclusions', () => {
    const pom = (inside: string) =>
      `<project xmlns="urn:pom"><artifactId>me</artifactId><dependencies>${inside}</dependencies></project>`;
    const ids = (group: string, artifact: string) =>
      `<groupId>${group}</groupId><artifactId>\n${artifact}\n</artifactId>`;
    const after = `
      <!-- <dependency>${ids('g', 'commented')}</dependency> -->
      <![CDATA[<dependency>${ids('g', 'quoted')}</dependency>]]>
      <dependency ><exclusions><exclusion>${ids('g', 'excluded')}</exclusion></exclusions>${ids('g', 'b')}</dependency>
      <dependency>${ids('g', 'a')}</dependency><dependency>${ids('other', 'a')}</dependency>`;
    const before = `<dependency>${ids('g', 'a')}</dependency>`;
    assert.deepEqual(addedDependencies('pom.xml', pom(before), pom(after)), ['g:b', 'other:a']);
  });

  it('are read from a Gradle build, without its comments', () => {
    const build = `include '**/*.java'\nimplementation 'g:b:1'\n/*\nimplementation 'g:c:1'\n*/`;
    assert.deepEqual(addedDependencies('build.gradle', '', build), ['g:b']);
  });

  it('are unknown for a manifest that cannot be parsed, and none for any other file', () => {
    assert.equal(addedDependencies('pom.xml', '<project/>', '<project><dependency></project>'), undefined);
    assert.equal(addedDependencies('Cargo.toml', '', '[dependencies'), undefined);
    assert.deepEqual(addedDependencies('pom.xml', '<project/>', undefined), []);
    assert.deepEqual(addedDependencies('notes.xml', '', '<'), []);
  });
});
