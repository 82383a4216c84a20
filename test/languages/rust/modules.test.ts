import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges } from '../support';

describe('Rust modules', () => {
  it('follows the module tree, with crate, self and super', () =>
    checkEdges(`
      -- Cargo.toml --
      [package]
      name = "app"
      -- src/lib.rs --
      mod a; // => imports src/a.rs
      #[path = "elsewhere/other.rs"] mod b;
      pub mod outer { pub mod inner; pub fn beside() {} }
      fn root() { self::a::deep::leaf(); b::moved(); } // => leaf, moved
      -- src/a.rs --
      pub mod deep;
      fn middle() {}
      -- src/a/deep/mod.rs --
      pub fn leaf() { super::middle(); super::super::root(); } // => middle, root
      mod tests { fn run() { super::leaf(); super::super::middle(); } } // => leaf, middle
      -- src/elsewhere/other.rs --
      pub fn moved() { super::root(); crate::outer::inner::nested(); } // => root, nested
      -- src/outer/inner.rs --
      pub fn nested() { super::beside(); super::super::root(); } // => outer.beside, root
    `));

  it('reads lists, renames, globs and re-exports, and hides what is private from a glob', () =>
    checkEdges(`
      -- Cargo.toml --
      [package]
      name = "app"
      -- src/lib.rs --
      mod parse; mod open; mod shut; mod user;
      pub use parse::parse;
      pub use open::*;
      -- src/parse.rs --
      pub fn parse() {}
      pub fn help() {}
      pub enum Mode { Fast(u8), Slow }
      -- src/open.rs --
      pub fn shared() {}
      -- src/shut.rs --
      fn shared() {}
      -- src/user.rs --
      use crate::parse::{self as p, Mode::*, help as aid}; // => imports src/parse.rs, imports help
      use crate::{open::*, shut::*};
      use std::io::prelude::*;
      fn run() {
        crate::parse(); crate::parse::help(); // => parse, help
        p::parse(); aid(); Fast(1); // => parse, help, Mode.Fast
        shared(); // => src/open.rs#shared
        crate::shared(); // => src/open.rs#shared
        { use crate::parse::help as shared; shared(); } // => help
      }
      mod inner { fn run() { aid(); } } // => ?aid
    `));

  it('finds the crates of a workspace by path, inheritance, patch and rename', () =>
    checkEdges(`
      -- Cargo.toml --
      [workspace]
      members = ["*"]
      [workspace.dependencies]
      shared-core = { path = "core" }
      [patch.crates-io]
      patched = { path = "patched" }
      -- core/Cargo.toml --
      package.name = "shared-core"
      lib.path = "root.rs"
      -- core/root.rs --
      pub mod part;
      -- core/part.rs --
      pub fn inherited() { crate::part::inherited() } // => inherited
      -- patched/Cargo.toml --
      package.name = "patched"
      -- patched/src/lib.rs --
      pub fn patched() {}
      -- published/Cargo.toml --
      package.name = "published"
      -- published/src/lib.rs --
      pub fn local_copy() {}
      -- app/Cargo.toml --
      package.name = "my-app"
      [dependencies]
      shared-core.workspace = true
      patched = "1"
      published = "1"
      [target.'cfg(unix)'.dev-dependencies]
      copy = { package = "published", path = "../published" }
      -- app/src/lib.rs --
      use patched::patched;
      pub fn run() {
        shared_core::part::inherited(); patched(); // => inherited, patched
        published::local_copy();
        ::copy::local_copy(); // => local_copy
      }
      -- app/src/bin/tool.rs --
      extern crate my_app as app;
      fn main() { app::run(); crate::own(); } // => run, own
      fn own() {}
      -- app/tests/it.rs --
      mod common;
      #[test] fn works() { my_app::run(); common::set_up(); } // => run, set_up
      -- app/tests/common/mod.rs --
      pub fn set_up() {}
    `));

  it('calls every platform’s copy of a module', () =>
    checkEdges(`
      -- lib.rs --
      #[cfg(unix)] #[path = "unix.rs"] mod sys;
      #[cfg(windows)] #[path = "windows.rs"] mod sys;
      fn run() { sys::open(); } // => unix.rs#open, windows.rs#open
      -- unix.rs --
      pub fn open() {}
      -- windows.rs --
      pub fn open() {}
    `));

  it('names what it cannot read', async () => {
    const { graph } = await snapshotOf(`
      -- lib.rs --
      mod gone;
      include!(concat!(env!("OUT_DIR"), "/made.rs"));
    `);
    assert.deepEqual(
      graph.file('lib.rs')!.blindSpots.map(({ kind }) => kind),
      ['unresolvedImport', 'generatedCode'],
    );
  });

  it('links within a crate whose manifest is not valid', () =>
    checkEdges(`
      -- Cargo.toml --
      [package
      -- src/lib.rs --
      fn run() { crate::run() } // => run
    `));
});
