import { checkProbes } from './support';

/** A call is described by its callee. */
const checkPaths = (project) =>
  checkProbes(
    project,
    ({ paths }, value) => (value.kind === 'call' ? paths.ofCallee(value) : paths.of(value)).join(' ') || 'none',
  );

describe('the API path of a value', () => {
  it('is traced in TypeScript', () =>
    checkPaths(`
      -- package.json --
      { "dependencies": { "express": "1", "pg": "1", "@nestjs/common": "1" } }
      -- web.ts --
      import express from 'express';
      import type { Pool } from 'pg';
      export { Get as Read } from '@nestjs/common';
      export * from 'express';
      export const router = express.Router({ handler() {} });
      export function makeApp() { return express(); }
      export declare function connect(): Promise<Pool>;
      export function ours() {}
      -- a.ts --
      import { router, makeApp, connect, ours, Read, json } from './web';
      import { EventEmitter as Emitter } from 'node:events';
      import * as pg from 'pg';
      import { gone } from './missing';
      const { post } = router;
      const fs = require('fs');
      probe(router.get('/')); // => express.Router().get
      probe(post); // => express.Router().post
      probe(makeApp().use()); // => express().use
      probe(Read()); // => @nestjs/common.Get
      probe(json()); // => express.json
      probe(fs.promises.readFile()); // => fs.promises.readFile
      probe(fetch('/')); // => fetch
      probe(ours()); // => none
      probe(gone.get()); // => none
      class Bus extends Emitter { own() {} }
      class Orders extends Bus {
        constructor(private pool: pg.Pool | undefined, buses: Bus[], unknown) {
          probe(this.pool.query()); // => pg.Pool().query
          probe(this.emit('paid')); // => events.EventEmitter().emit
          probe(buses[0].on()); // => events.EventEmitter().on
          probe(this.own()); // => none
          probe(unknown.get()); // => none
        }
      }
      probe(new Orders().once()); // => events.EventEmitter().once
      probe(Orders); // => events.EventEmitter
      async function f(router) {
        probe((await connect()).query()); // => pg.Pool().query
        probe(router.get()); // => none
      }
      const x = y, y = x;
      probe(x.get()); // => none
    `));

  it('is traced in Python', () =>
    checkPaths(`
      -- shop/__init__.py --
      -- shop/deps.py --
      from typing import Annotated
      from fastapi import APIRouter, Depends as Needs
      from sqlalchemy.orm import Session, declarative_base
      router = APIRouter(prefix="/a")
      Base = declarative_base()
      Db = Annotated[Session, Needs(print)]
      -- shop/a.py --
      import django.urls
      import functools
      from typing import Optional
      from django.db import models as m
      from httpx import Client
      from . import deps
      from .deps import router, Needs, Db, Base
      probe(django.urls.path("a")) # => django.urls.path
      probe(router.get("/")) # => fastapi.APIRouter().get
      probe(deps.router.post("/")) # => fastapi.APIRouter().post
      probe(Needs()) # => fastapi.Depends
      probe(functools.partial(print)) # => functools.partial
      probe(open("a")) # => open
      class Owned(m.Model, object): pass
      class Order(Owned):
          def __init__(self, client: Optional[Client], db: Db):
              self.client = client
              probe(db.add(self)) # => sqlalchemy.orm.Session().add
          def send(self):
              probe(self.client.get("/")) # => httpx.Client().get
              probe(super().save()) # => django.db.models.Model().save
              probe(self.send()) # => none
      probe(Order.objects.filter()) # => django.db.models.Model.objects.filter
      class Row(Base): pass
      probe(Row.query) # => sqlalchemy.orm.declarative_base().query
      -- shop/b.py --
      from flask import *
      probe(Flask("a").route("/")) # => Flask().route flask.Flask().route
    `));

  it('is traced in Java', () =>
    checkPaths(`
      -- shop/Orders.java --
      package shop;
      import org.data.Repository;
      public interface Orders extends Repository<Order> { void own(); }
      class Order {}
      -- shop/A.java --
      package shop;
      import org.web.Client;
      import static org.web.Requests.get;
      class A {
        private final Client client = Client.create();
        void f(Orders orders) {
          probe(client.post()); // => org.web.Client.create().post org.web.Client().post
          probe(get("/")); // => org.web.Requests.get
          probe(new Client()); // => org.web.Client
          probe(orders.save()); // => org.data.Repository().save
          probe(orders.own()); // => none
        }
      }
      -- shop/B.java --
      package shop;
      import org.web.*;
      class B {
        void f(Template template) {
          probe(template.send()); // => Template().send org.web.Template().send
        }
      }
    `));

  it('is traced in C#', () =>
    checkPaths(`
      -- Own.cs --
      namespace Shop.Parts;
      public class Own { public void Run() {} }
      -- A.cs --
      using Web.Mvc;
      using Shop.Parts;
      using Http = Net.Http.Client;
      namespace Shop;
      class A : Controller {
        void F(Http client, Own own) {
          Probe(client.Get("/")); // => Net.Http.Client().Get
          Probe(this.Ok()); // => Controller().Ok Web.Mvc.Controller().Ok
          Probe(own.Run()); // => none
          Probe(new Rules<Own>().Add()); // => Rules().Add Web.Mvc.Rules().Add
        }
      }
      -- Program.cs --
      var app = WebApplication.CreateBuilder().Build();
      Probe(app.MapGet("/")); // => WebApplication.CreateBuilder().Build().MapGet
    `));

  it('is traced in Go', () =>
    checkPaths(`
      -- go.mod --
      module example.com/shop
      require github.com/go-chi/chi/v5 v5.0.0
      -- web/web.go --
      package web
      import "github.com/go-chi/chi/v5"
      var Router = chi.NewRouter()
      type Server struct { *chi.Mux }
      func (s Server) Own() {}
      -- main.go --
      package main
      import ("database/sql"; h "net/http"; "example.com/shop/web")
      func f(mux *h.ServeMux, server web.Server) {
        probe(web.Router.Get("/")) // => github.com/go-chi/chi.NewRouter().Get
        probe(h.HandleFunc("/")) // => net/http.HandleFunc
        probe(mux.Handle("/")) // => net/http.ServeMux().Handle
        probe(server.Post("/")) // => github.com/go-chi/chi.Mux().Post
        probe(server.Own()) // => none
        db, _ := sql.Open()
        probe(db.Query()) // => database/sql.Open().0.Query
        client := &h.Client{Timeout: 1}
        probe(client.Do()) // => net/http.Client().Do
      }
    `));

  it('is traced in Rust', () =>
    checkPaths(`
      -- Cargo.toml --
      [package]
      name = "shop"
      [dependencies]
      axum = "1"
      reqwest = "1"
      -- src/web.rs --
      pub use axum::routing::get as read;
      pub struct State { pub client: reqwest::Client }
      pub fn own() {}
      -- src/lib.rs --
      mod web;
      use axum::Router;
      async fn f(state: &web::State) {
        let app = Router::new();
        probe(app.route("/")); // => axum.Router.new().route
        probe(web::read(f)); // => axum.routing.get
        probe(state.client.get("/").await?.text()); // => reqwest.Client().get().text
        probe(std::fs::read("a")); // => std.fs.read
        probe(web::own()); // => none
      }
    `));
});
