create table source (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    url          text not null,
    created_at   timestamptz not null,
    unique (workspace_id, url)
);
create index on source (workspace_id, id);

create table snapshot (
    id              identifier primary key,
    source_id       identifier not null references source,
    resolved_commit text not null,
    archive_digest  text not null,
    created_at      timestamptz not null,
    unique (source_id, resolved_commit)
);
create index on snapshot (source_id, id);

create table install_config (
    id                 identifier primary key,
    workspace_id       identifier not null references workspace,
    settings           json not null,
    variables_revision bigint not null,
    updated_at         timestamptz not null
);
create index on install_config (workspace_id, id);

create table capsule (
    id                identifier primary key,
    workspace_id      identifier not null references workspace,
    name              text not null,
    environment       text not null,
    install_config_id identifier not null unique references install_config,
    source_id         identifier not null references source,
    ref               text,
    path              text not null,
    path_chosen       boolean not null default true,
    status            text not null,
    snapshot_id       identifier references snapshot,
    state_version_id  identifier,
    applying_run_id   identifier,
    destroying        boolean not null,
    staleness         json not null,
    created_by        identifier not null references principal,
    created_at        timestamptz not null,
    -- When its latest apply or drift check was created. The trigger note_check keeps it.
    checked_at        timestamptz
);
create index on capsule (checked_at) where status = 'ACTIVE' and applying_run_id is null;
create unique index on capsule (workspace_id, name, environment) where status <> 'DESTROYED';
create index on capsule (workspace_id, id);
create index on capsule (workspace_id, name, id);
create index on capsule (source_id, id);

create table run (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    capsule_id   identifier not null references capsule,
    type         text not null,
    -- A plan Run names itself here. A plan is applied by at most one Run.
    plan_run_id  identifier not null references run,
    status       text not null,
    steps        json not null,
    failure      json,
    started_at   timestamptz,
    finished_at  timestamptz,
    created_by   identifier references principal,
    created_at   timestamptz not null,
    unique (plan_run_id, type)
);
create index on run (workspace_id, id);
create index on run (workspace_id, status, id);
create index on run (capsule_id, id);

create function note_check() returns trigger language plpgsql as $$
begin
    update capsule set checked_at = new.created_at where id = new.capsule_id;
    return null;
end $$;

create trigger note_check after insert on run
    for each row when (new.type in ('APPLY', 'DRIFT_CHECK')) execute function note_check();

-- What a plan Run was asked to do. One workflow carries each row.
create table change (
    id            identifier primary key references run,
    workspace_id  identifier not null references workspace,
    capsule_id    identifier not null references capsule,
    type          text not null,
    source_id     identifier not null references source,
    ref           text,
    path          text not null,
    path_chosen   boolean not null default true,
    snapshot_id   identifier references snapshot,
    trusted       boolean not null,
    superseded_by identifier references run,
    open          boolean not null
);
create unique index on change (capsule_id) where superseded_by is null and type <> 'DRIFT_CHECK';
create index on change (id) where open;

create table saved_plan (
    id          identifier primary key references change,
    digest      text not null,
    settings    json not null,
    guard       json not null,
    effect      json not null,
    expires_at  timestamptz not null,
    review      json
);

create table workspace_policy (
    workspace_id identifier primary key references workspace,
    document     json not null
);

-- One row for each apply that a worker has claimed. The row outlives the lease, so that no plan is applied twice.
create table lease (
    id          identifier primary key references run,
    worker_id   text not null,
    status      text not null,
    stop        text not null,
    log_offset  bigint not null,
    stop_at     timestamptz not null,
    renewed_at  timestamptz not null
);

create table state_version (
    id                identifier primary key,
    workspace_id      identifier not null references workspace,
    capsule_id        identifier not null references capsule,
    generation        bigint not null,
    kind              text not null,
    created_by_run_id identifier references run,
    created_at        timestamptz not null,
    unique (capsule_id, generation)
);
create index on state_version (capsule_id, id);

alter table capsule add foreign key (state_version_id) references state_version;
