create table form (
    id                 identifier primary key,
    kind               text not null,
    definition_version text not null,
    schema_digest      text not null,
    definition         text not null, -- in the canonical form of RFC 8785, which is what the digest covers
    created_at         timestamptz not null,
    revoked_at         timestamptz
);
create unique index on form (kind, definition_version) where revoked_at is null;

create table form_host_token (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    kind         text not null,
    name         text not null,
    hash         text not null unique,
    created_at   timestamptz not null,
    revoked_at   timestamptz
);
create index on form_host_token (workspace_id, id);

create table resource (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    kind         text not null,
    name         text not null,
    form_id      identifier not null references form,
    generation   bigint not null,
    observation  json not null,
    deleted      boolean not null,
    created_at   timestamptz not null,
    updated_at   timestamptz not null
);
create unique index on resource (workspace_id, kind, name) where not deleted;
create index on resource (workspace_id, id) where not deleted;
create index on resource (form_id) where not deleted;
