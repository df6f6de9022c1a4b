-- One row for each Interface that has an oauth2 binding. It starts afresh whenever the resource URI changes.
create table resource_claim (
    interface_id identifier primary key references interface,
    workspace_id identifier not null references workspace,
    owner_id     identifier not null,
    resource     identifier not null,
    method       text,
    proved_until timestamptz,
    probe_id     identifier,
    failure      json,
    checked_at   timestamptz,
    due_at       timestamptz not null
);
-- Every Workspace may use the control MCP's URL. Any other has one holder.
create unique index on resource_claim (resource) where method <> 'CONTROL_MCP';
create index on resource_claim (owner_id);
create index on resource_claim (due_at);
create index on resource_claim (interface_id) where checked_at is null or method is not null and probe_id is null;

create table managed_hostname (
    hostname   identifier primary key,
    capsule_id identifier not null references capsule
);
create index on managed_hostname (capsule_id);
