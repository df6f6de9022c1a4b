create table output (
    id               identifier primary key,
    workspace_id     identifier not null references workspace,
    capsule_id       identifier not null references capsule,
    state_version_id identifier not null unique references state_version,
    state_generation bigint not null,
    run_id           identifier not null references run,
    content          json not null,
    digest           text not null,
    created_at       timestamptz not null,
    unique (capsule_id, state_generation)
);

-- The generated columns exist to be searched. Only the JSON is ever written.
create table interface (
    id                identifier primary key,
    workspace_id      identifier not null references workspace,
    owner_kind        text not null,
    owner_id          identifier not null,
    declaration       json not null,
    generation        bigint not null,
    status            json not null,
    blueprint         json,
    descriptor        json,
    retired_by        identifier references principal,
    created_at        timestamptz not null,
    updated_at        timestamptz not null,
    name              text generated always as (declaration ->> 'name') stored,
    type              text generated always as (declaration -> 'spec' ->> 'type') stored,
    visibility        text generated always as (declaration -> 'spec' -> 'access' ->> 'visibility') stored,
    phase             text generated always as (status ->> 'phase') stored,
    resolved_revision bigint generated always as ((status ->> 'resolvedRevision')::bigint) stored,
    -- Deferred, so that one upgrade can swap two names.
    exclude (owner_id with =, name with =) where (phase <> 'Retired') deferrable initially deferred
);
create index on interface (workspace_id, id);
create index on interface (workspace_id, type, id);
create index on interface (workspace_id, phase, id);
create index on interface (workspace_id, owner_kind, id);
create index on interface (workspace_id, lower(name), id);
create index on interface (owner_id, id);

-- The Capsules and Resources that own or feed each Interface that is not retired. An input may name one that does not exist.
create table interface_backer (
    interface_id identifier not null references interface,
    backer_id    identifier not null,
    primary key (interface_id, backer_id)
);
create index on interface_backer (backer_id);

create table interface_policy (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    name         text not null,
    expression   text not null,
    message      text,
    updated_at   timestamptz not null,
    unique (workspace_id, name)
);
create index on interface_policy (workspace_id, id);

create table interface_binding (
    id                identifier primary key,
    workspace_id      identifier not null references workspace,
    interface_id      identifier not null references interface,
    interface_type    text not null,
    interface_version text not null,
    terms             json not null,
    generation        bigint not null,
    status            json not null,
    proposal          json,
    revoked_by        identifier references principal,
    created_at        timestamptz not null,
    updated_at        timestamptz not null,
    subject           identifier generated always as
                          ((terms -> 'subjectRef' ->> 'kind') || ':' || (terms -> 'subjectRef' ->> 'id')) stored,
    permissions       jsonb generated always as ((terms -> 'permissions')::jsonb) stored,
    -- Empty if there are several. An index can order by this, which it cannot by a list.
    sole_permission   text generated always as
        (case when json_array_length(terms -> 'permissions') = 1 then terms -> 'permissions' ->> 0 else '' end) stored,
    delivery_type     text generated always as (terms -> 'delivery' ->> 'type') stored,
    phase             text generated always as (status ->> 'phase') stored,
    observed_revision bigint generated always as ((status ->> 'observedInterfaceRevision')::bigint) stored
);
create index on interface_binding (interface_id, id);
create unique index on interface_binding (interface_id, subject) where phase <> 'Revoked';
create index on interface_binding (workspace_id, subject, sole_permission, interface_id) where phase = 'Ready';
create index on interface_binding (workspace_id, subject, interface_type, sole_permission, interface_id) where phase = 'Ready';

-- Moves with every write to a Workspace's Interfaces or bindings. It is random, so no value returns after a restore.
create table access_version (
    workspace_id identifier primary key references workspace,
    version      uuid not null
);

create function move_access_version() returns trigger language plpgsql as $$
begin
    insert into access_version values (coalesce(new.workspace_id, old.workspace_id), gen_random_uuid())
    on conflict (workspace_id) do update set version = excluded.version
    where access_version.xmin <> pg_current_xact_id()::xid;
    return null;
end $$;

-- Deferred, so that the version's row is the last lock that a transaction takes.
create constraint trigger move_access_version after insert or update or delete on interface
    initially deferred for each row execute function move_access_version();
create constraint trigger move_access_version after insert or update or delete on interface_binding
    initially deferred for each row execute function move_access_version();

-- How each launcher and file handler is sorted and found, so that a page of them reads no more than a page.
create table app (
    interface_id identifier primary key references interface,
    workspace_id identifier not null,
    type         text not null,
    sort_order   double precision not null,
    title        identifier not null,
    tags         text[] not null
);
create index on app (workspace_id, type, sort_order, title, interface_id);
create index on app using gin (tags) with (fastupdate = off);
