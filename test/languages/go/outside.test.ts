import assert from 'node:assert/strict';
import { openAmong, spotLines, stringsIn } from '../outside';
import { checkEdges } from '../support';

describe('Go and what lies outside its source', () => {
  it('follows folders that are written with backslashes', () =>
    checkEdges(String.raw`
      -- go.work --
      use .\app
      use ".\\tools"
      -- app/go.mod --
      module example.com/app
      replace example.com/lib => ..\lib
      -- app/main.go --
      package main
      import ("example.com/lib"; "example.com/tools")
      func main() { lib.Round(); tools.Trim() } // => Round, Trim
      -- lib/lib.go --
      package lib
      func Round() {}
      -- tools/go.mod --
      module example.com/tools
      -- tools/tools.go --
      package tools
      func Trim() {}`));

  it('takes an import for a library only if it is standard or required', async () => {
    const project = `
      -- go.mod --
      module example.com/app
      require example.com/known v1.0.0
      -- main.go --
      package main
      import "net/http"
      import "example.com/known/sub"
      import "example.com/stray"
      import "company/tools"
      func main() { http.Get(); sub.Get(); stray.Lost(); tools.Gone() } // => ?Lost, ?Gone`;
    await checkEdges(project);
    assert.deepEqual(await spotLines(project, 'main.go', 'unresolvedImport'), [4, 5]);
  });

  it('gives the patterns of go:embed to the variable below them', async () => {
    const source = [
      'package web',
      '//go:embed page.html "my notes.txt"',
      '//go:embed all:static *',
      'var files embed.FS',
      'var (',
      '  // go:embed remark.txt',
      '  plain string',
      '  //go:embed sql/*.sql',
      '  queries embed.FS',
      ')',
    ].join('\n');
    const strings = await stringsIn({ 'web/web.go': source }, 'web/web.go');
    assert.deepEqual(strings, [
      'files: page.html',
      'files: my notes.txt',
      'files: static',
      'files: web/*',
      'queries: sql/*.sql',
    ]);
  });

  it('sees a type satisfy an interface through an embedded mutex', () =>
    checkEdges(`
      -- store.go --
      package store
      import "sync"
      type Locked interface { Lock(); Save() }
      type Disk struct{ sync.Mutex } // => implements Locked
      func (d *Disk) Save() {} // => overrides Locked.Save`));

  it('leaves open what a library may call', async () => {
    const project = `
      -- go.mod --
      module example.com/app
      require example.com/cli v1.0.0
      -- app.go --
      package app
      import ("database/sql"; "go/ast"; "sync"; "example.com/cli")
      type Store struct{ *sql.DB }
      type Walker struct{}
      type Counter struct{ sync.Mutex }
      var _ ast.Visitor = (*Walker)(nil)
      func serve() {}
      func init() { cli.Add(&hook{}) }
      func Command() any { return cli.Command{Name: "serve", Run: serve} }
      -- methods.go --
      package app
      func (Store) Save() {}
      func (Counter) Title() {}
      type hook struct{}
      func (hook) fire() {}
      func (Walker) Visit() {}
      func (c *Counter) add() {}`;
    const open = ['Store.Save', 'Walker.Visit', 'serve', 'Counter.Title', 'hook.fire'];
    assert.deepEqual(await openAmong(project, [...open, 'Counter.add']), open);
  });
});
