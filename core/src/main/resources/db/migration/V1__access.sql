-- Ids start with their creation time, so every list pages by id alone.
create domain identifier as text collate "C";

create table workspace (
    id           identifier primary key,
    handle       text not null unique,
    display_name text not null,
    created_at   timestamptz not null
);

create table principal (
    id         identifier primary key,
    name       text not null,
    operator   boolean not null,
    disabled   boolean not null default false,
    created_at timestamptz not null
);

create table member (
    workspace_id identifier not null references workspace,
    principal_id identifier not null references principal,
    role         text not null,
    primary key (workspace_id, principal_id)
);
create index on member (principal_id);

create table personal_token (
    id           identifier primary key,
    principal_id identifier not null references principal,
    name         text not null,
    hash         text not null unique,
    scope        text not null,
    created_at   timestamptz not null,
    expires_at   timestamptz,
    revoked_at   timestamptz
);
create index on personal_token (principal_id, id);

-- A token or a link came from a credential and its Principal, and a Principal's sign-in from a link.
create table lineage (
    id       text not null,
    origin   text not null,
    -- Whether the origin is a token, and not a browser's session, a Principal or a link.
    by_token boolean not null,
    primary key (id, origin)
);

create table audit_event (
    id           identifier primary key,
    workspace_id identifier,
    actor_id     identifier,
    action       text not null,
    target_id    identifier not null,
    details      json not null,
    created_at   timestamptz not null,
    -- Set if the target is a Capsule, or one of its Runs or StateVersions.
    capsule_id   identifier
);
create index on audit_event (capsule_id, id) where capsule_id is not null;
create index on audit_event (workspace_id, id);
create index on audit_event (target_id, id);

create function refuse_audit_change() returns trigger language plpgsql as $$
begin
    raise exception 'Audit events are append-only';
end $$;

create trigger append_only before update or delete or truncate on audit_event
    for each statement execute function refuse_audit_change();

-- Everything secret lives here, and only here. Each row is encrypted and bound to all that places it.
create table sealed_chunk (
    name       identifier not null,
    position   integer not null,
    last       boolean not null,
    -- The same in all chunks of one value, and another each time that it is stored.
    edition    bigint not null,
    ciphertext bytea not null,
    created_at timestamptz not null default now(),
    primary key (name, position)
);
alter table sealed_chunk alter ciphertext set storage external;

-- Keys that were dropped from the keyset. A process that still has the old file may seal nothing more with them.
create table retired_key (
    id integer primary key
);
