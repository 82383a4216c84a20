import { checkLines, showTexts } from './support';

/** Each annotation as `declaration: path(arguments)`, on the line where it starts. */
const checkAnnotations = (project) =>
  checkLines(project, ({ file, literals, paths }) => {
    const showValue = (value) => {
      if (value.kind === 'call') return `${value.callee.name}(${showArguments(value)})`;
      if (value.kind !== 'list') return showTexts(literals, value);
      return `[${value.items.map(showValue).join(', ')}]`;
    };
    const showArguments = ({ args, labels }) =>
      args.map((value, index) => (labels?.[index] ? `${labels[index]}=` : '') + showValue(value)).join(', ');
    return file.symbols
      .flatMap(({ declarations }) => declarations)
      .flatMap((declaration) => [declaration, ...(declaration.signature?.parameters ?? [])])
      .flatMap(({ name, annotations = [] }) =>
        annotations.map((each) => [
          each.at,
          `${name}: ${paths.ofAnnotation(each).at(-1) ?? 'ours'}(${showArguments(each.call)})`,
        ]),
      );
  });

describe('annotations', () => {
  it('are calls on their declarations in TypeScript', () =>
    checkAnnotations(`
      -- a.ts --
      import { Controller, Get as Read, Param, Inject } from '@nestjs/common';
      const BASE = '/orders';
      function Logged() {}
      @Controller(BASE) // => Orders: @nestjs/common.Controller(/orders)
      export class Orders {
        @Inject('db') db; // => db: @nestjs/common.Inject(db)
        @Read(\`\${BASE}/:id\`) @Logged // => one: @nestjs/common.Get(/orders/:id); one: ours()
        one(
          @Param('id') id: string, // => id: @nestjs/common.Param(id)
        ) {}
      }
    `));

  it('are calls on their declarations in Python', () =>
    checkAnnotations(`
      -- a.py --
      import flask
      from dataclasses import dataclass
      from unittest import mock
      app = flask.Flask(__name__)
      @app.route("/a", methods=["GET", "PUT"]) # => view: flask.Flask().route(/a, methods=[GET, PUT])
      @mock.patch("a.app") # => view: unittest.mock.patch(a.app)
      def view(): pass
      @dataclass # => Row: dataclasses.dataclass()
      class Row: pass
    `));

  it('are calls on their declarations in Java', () =>
    checkAnnotations(`
      -- shop/Own.java --
      package shop;
      @interface Own { String BASE = "/orders"; }
      -- shop/A.java --
      package shop;
      import org.web.*;
      import org.inject.Named;
      @Mapping(Own.BASE + "/v1") @Own // => A: org.web.Mapping(value=/orders/v1); A: ours()
      class A {
        @Named("db") Object a, b; // => a: org.inject.Named(value=db); b: org.inject.Named(value=db)
        @Get(path = {"/a", "/b"}, doc = @Doc("x")) // => one: org.web.Get(path=[/a, /b], doc=Doc(value=x))
        void one(
          @org.other.Param("id") String id // => id: org.other.Param(value=id)
        ) {}
        record Row(@Named String name) {} // => name: org.inject.Named()
        enum Kind { @Named("big") BIG } // => BIG: org.inject.Named(value=big)
      }
    `));

  it('are calls on their declarations in C#', () =>
    checkAnnotations(`
      -- A.cs --
      using Web;
      class OwnAttribute {}
      [Route("api/[controller]"), Own] // => A: Web.RouteAttribute(api/[controller]); A: ours()
      class A {
        [Json("n")] public string Name { get; set; } // => Name: Web.JsonAttribute(n)
        [InjectAttribute] object db; // => db: Web.InjectAttribute()
        [Get(template: "{id}", Name = nameof(One))] // => One: Web.GetAttribute(template={id}, Name=One)
        void One(
          [FromRoute] int id // => id: Web.FromRouteAttribute()
        ) {}
      }
    `));

  it('are the tags of fields in Go', () =>
    checkAnnotations(`
      -- a.go --
      package a
      type Row struct {
        Name string \`json:"name,omitempty" db:"n"\` // => Name: reflect.StructTag.json(name,omitempty); Name: reflect.StructTag.db(n)
        Plain int
      }
    `));

  it('are calls on their declarations in Rust', () =>
    checkAnnotations(`
      -- lib.rs --
      use actix_web::get;
      const WRAP: &str = "log";
      #[get("/a", wrap = WRAP, guard(role = "admin"))] // => one: actix_web.get(/a, wrap=log, guard(role=admin))
      #[doc = "Says nothing."]
      fn one(
        #[web::param] id: u8, // => id: web.param()
      ) {}
      #[clap::name = "tool"] // => Row: clap.name(tool)
      struct Row {
        #[arg(names = ["a", "b"])] name: u8, // => name: arg(names=[a, b])
      }
      #[service] // => Api: service()
      trait Api {}
    `));
});
