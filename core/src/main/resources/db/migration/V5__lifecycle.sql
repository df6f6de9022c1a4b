-- A Source has a row from the first time that it is synced or configured.
create table source_watch (
    source_id    identifier primary key references source,
    auto_sync    boolean not null default true,
    webhook      boolean not null default false,
    requested_at timestamptz,
    -- Names the latest sync, so that an earlier one which is still running records nothing.
    started_at   timestamptz,
    finished_at  timestamptz,
    failure      json
);

create table dependency (
    id                  identifier primary key,
    workspace_id        identifier not null references workspace,
    producer_capsule_id identifier not null references capsule,
    consumer_capsule_id identifier not null references capsule,
    mode                text not null,
    outputs             json not null,
    created_by          identifier not null references principal,
    created_at          timestamptz not null,
    unique (consumer_capsule_id, producer_capsule_id, mode)
);
create index on dependency (producer_capsule_id, id);
create index on dependency (workspace_id);
