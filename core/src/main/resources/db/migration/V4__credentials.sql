-- The values are in the vault. This row says only what they are for, and what they are called.
create table provider_connection (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    display_name text not null,
    purpose      json not null,
    contents     json not null,
    revision     bigint not null,
    status       text not null,
    created_by   identifier not null references principal,
    created_at   timestamptz not null,
    updated_at   timestamptz not null
);
create index on provider_connection (workspace_id, id);
create index on provider_connection (workspace_id) where status <> 'REVOKED';

create table provider_binding (
    capsule_id    identifier not null references capsule,
    connection_id identifier not null references provider_connection,
    primary key (capsule_id, connection_id)
);

-- What each plan was given. Its apply gets the same, or does not start.
create table plan_connection (
    plan_id       identifier not null references run,
    connection_id identifier not null references provider_connection,
    revision      bigint not null,
    primary key (plan_id, connection_id)
);
