import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { snapshotOf } from '../../support/project';
import { checkEdges, checkUpdates } from '../support';

const SHOP = `
      -- shop/__init__.py --
      -- shop/mail.py --
      import smtplib
      def send(): ...
      class Sender:
          def flush(self): ...
`;

describe('Python strings', () => {
  it('link a dotted path to the symbol or the whole module that it names', () =>
    checkEdges(`${SHOP}
      -- shop/base.py --
      routes = []
      -- shop/urls.py --
      from .base import *
      -- settings.py --
      BACKEND = "shop.mail.Sender" # => references ~Sender
      HOOK = "shop.mail:Sender.flush" # => references ~Sender, references ~Sender.flush
      SPLIT = "shop.mail" ".send" # => references ~send
      ADDED = "shop.mail.Sender.objects" # => references ~Sender
      URLS = "shop.urls" # => references ~shop/urls.py, references ~shop/base.py, references ~routes
      OTHERS = ["shop.publish", "shop.mail.smtplib.SMTP", "os.path", "example.com"] # => no references
    `));

  it('link neither the name of a logger nor a docstring', () =>
    checkEdges(`${SHOP}
      -- logs.py --
      import logging
      HANDLER = "shop.mail.Sender" # => references ~Sender
      def setup(caplog, config):
          "shop.mail.send" # => no references
          logging.getLogger("shop.mail") # => no references
          print(logger="shop.mail") # => no references
          config["loggers"]["shop.mail"] = {"loggers": {"shop.mail": {}}} # => no references
    `));

  it('link what a patch or an access by name means', () =>
    checkEdges(`${SHOP}
      -- checks.py --
      import operator
      from unittest import mock
      from shop import mail
      MODULE = "shop.mail"
      def local(): ...
      def run(monkeypatch):
          mock.patch("shop.mail.send") # => references send, imports shop/mail.py
          mock.patch(f"{MODULE}.send") # => references send, references MODULE
          mock.patch(__name__ + ".local") # => references local
          mock.patch.object(mail.Sender, "flush") # => references Sender, references Sender.flush
          mock.patch.multiple("shop.mail", send=None, create=True) # => references send
          monkeypatch.setattr(mail, "send", None) # => ?setattr, references send
          monkeypatch.setattr("shop.mail.send", None) # => ?setattr, references send
          setattr(mail, "send", None) # => references send
          hasattr(mail, "send") # => references send
          getattr(mail, "send")() # => references send
    `));

  it('use all of a module that is loaded by its name, and the file that a path names', async () => {
    const whole = 'references ~shop/mail.py, references ~send, references ~Sender';
    await checkEdges(`${SHOP}
      -- tools/load.py --
      import importlib.util, os, pathlib, sys
      def by_name():
          importlib.import_module("shop.mail").send() # => send, ${whole}
      def relative():
          importlib.import_module(".mail", package="shop") # => ${whole}
          sys.modules["shop.mail"].send() # => send
      def by_path(root: pathlib.Path):
          spec = importlib.util.spec_from_file_location("m", root / "shop" / "mail.py") # => references ~shop/mail.py
          importlib.util.module_from_spec(spec).send() # => ?send
      def joined():
          return os.path.join("..", "shop", "mail.py") # => references ~shop/mail.py
    `);
  });

  it('are kept as mentions, with a glob for what is computed', async () => {
    const { graph } = await snapshotOf({
      'a.py': `"""docs.txt"""\ndef f(x):\n    open(f"{x}/rates.csv"); open(f"pages/{x}.html"); print(f"{x}_id")\n    match x:\n        case "refund": pass\n`,
    });
    const strings = graph.file('a.py')!.mentions.filter(({ source }) => source === 'string');
    assert.deepEqual(
      strings.map(({ name }) => name),
      ['rates.csv', 'pages/*.html', 'refund'],
    );
  });

  it('leave a blind spot where the name is computed', async () => {
    const { graph } = await snapshotOf(`
      -- a.py --
      import operator, runpy
      class Plugin: ...
      def run(name):
          runpy.run_path(name)
          globals()["do_" + name]()
          Plugin.__subclasses__()
          operator.methodcaller(name)
    `);
    assert.deepEqual(
      graph.file('a.py')!.blindSpots.map(({ line, kind, prefix, within }) => [line, kind, prefix, within]),
      [
        [4, 'dynamicImport', undefined, undefined],
        [5, 'reflection', 'do_', ['a.py']],
        [6, 'subclasses', undefined, ['a.py#Plugin']],
        [7, 'reflection', undefined, undefined],
      ],
    );
  });

  it('are linked again when what they name comes or goes', () =>
    checkUpdates({ 'settings.py': 'A = "shop.mail.Sender"\nB = "shop.mail"\n' }, [
      { 'shop/__init__.py': '' },
      { 'shop/mail.py': 'def send(): ...\n' },
      { 'shop/mail.py': 'class Sender: ...\n' },
    ]));
});

describe('a decorated Python class', () => {
  it('is marked if the decorator may register it', async () => {
    const { graph } = await snapshotOf({
      'a.py':
        'import dataclasses, admin\n@admin.register(1)\nclass Listed: ...\n@dataclasses.dataclass\nclass Plain: ...\n',
    });
    const marked = graph.file('a.py')!.symbols.filter(({ flags }) => flags & SymbolFlag.Annotated);
    assert.deepEqual(
      marked.map(({ name }) => name),
      ['Listed'],
    );
  });
});
