-- The prefix of a server's tools at the gateway. It is keyed by names, not ids, so a reinstalled Capsule gets its own back.
create table gateway_server_name (
    workspace_id   identifier not null references workspace,
    owner_name     text not null,
    interface_name text not null,
    name           text not null,
    primary key (workspace_id, owner_name, interface_name),
    unique (workspace_id, name)
);
