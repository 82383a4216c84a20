import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges } from '../support';

describe('Go packages', () => {
  it('joins a package’s files, and reads every form of import', () =>
    checkEdges(`
      -- go.mod --
      module example.com/app // the root
      require (
        gopkg.in/yaml.v3 v3.0.1
        github.com/mattn/go-isatty v0.0.20 // indirect
      )
      -- main.go --
      package main
      import (
        "example.com/app/pg-store" // => imports pg-store/a.go, imports pg-store/b.go
        short "example.com/app/util"
        . "example.com/app/dotted"
        _ "example.com/app/driver" // => imports driver/driver.go
        "gopkg.in/yaml.v3"
        "github.com/mattn/go-isatty"
      )
      func main() {
        store.Open(); short.Help(); Dotted(); beside() // => Open, Help, Dotted, main2.go#beside
        yaml.Open(); isatty.Help()
      }
      func shadow(short *short.Tool) { short.Help() } // => Tool.Help
      -- main2.go --
      package main
      func beside() {}
      -- pg-store/a.go --
      package store
      func Open() { beside() } // => pg-store/b.go#beside
      -- pg-store/b.go --
      package store
      func beside() {}
      -- util/util.go --
      package util
      type Tool struct{}
      func (Tool) Help() {}
      func Help() {}
      -- dotted/dotted.go --
      package dotted
      func Dotted() {}
      func beside() {}
      -- driver/driver.go --
      package driver
    `));

  it('follows go.work and replace, and no other module of the repository', () =>
    checkEdges(`
      -- go.work --
      use (
        ./app
        "./lib"
      )
      -- app/go.mod --
      module example.com/app
      require example.com/app/v2 v2.0.0
      require example.com/apart v1.0.0
      replace example.com/old v1.0.0 => ../fork
      -- app/app.go --
      package app
      import ("example.com/lib/sub"; "example.com/old"; "example.com/apart"; next "example.com/app/v2")
      func Run() { sub.Used(); old.Replaced(); apart.Published(); next.Run() } // => Used, Replaced
      -- lib/go.mod --
      module example.com/lib
      -- lib/sub/sub.go --
      package sub
      func Used() {}
      -- fork/old.go --
      package old
      func Replaced() {}
      -- apart/go.mod --
      module example.com/apart
      -- apart/apart.go --
      package apart
      func Published() {}
    `));

  it('shows test files to the tests beside them only', () =>
    checkEdges(`
      -- go.mod --
      module example.com/app
      -- app.go --
      package app
      func hidden() { helper() } // => ?helper
      -- export_test.go --
      package app
      var Hidden = hidden
      func helper() {}
      -- app_test.go --
      package app_test
      import "example.com/app"
      func TestRun() { app.Hidden(); helper() } // => Hidden, ?helper
    `));

  it('calls each copy that can be built with the caller', () =>
    checkEdges(`
      -- all.go --
      package p
      func run(sink Sink) { open(); sink.Put() } // => open_windows.go#open, other.go#open, other.go#Sink.Put
      -- open_windows.go --
      package p
      type Sink interface{ Put() } // => overrides other.go#Sink.Put
      func open() {}
      -- other.go --
      //go:build !windows && (unix || !cgo)

      package p
      type Sink interface{ Put() }
      func open() {}
      -- old.go --
      // +build linux,amd64 darwin

      package p
      func old() { open() } // => other.go#open
      -- script.go --
      //go:build ignore

      package p
      func open() {}
    `));

  it('names what it cannot follow', async () => {
    const { graph } = await snapshotOf(`
      -- go.mod --
      module example.com/app
      -- app.go --
      package app
      import "example.com/app/generated"
      func run(value Value, name string) { value.MethodByName(name) }
    `);
    assert.deepEqual(
      graph.file('app.go')!.blindSpots.map(({ kind }) => kind),
      ['unresolvedImport', 'reflection'],
    );
  });
});
