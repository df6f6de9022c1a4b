-- The prefix of a server's tools at the gateway. It is keyed by names, not ids, so a reinstalled Capsule gets its own back.
create table gateway_server_name (
    workspace_id   identifier not null references workspace,
    owner_name     text not null,
    interface_name text not null,
    name           text not null,
    primary key (workspace_id, owner_name, interface_name),
    unique (workspace_id, name)
);

-- The arguments are in the vault.
create table tool_confirmation (
    id            identifier primary key,
    workspace_id  identifier not null references workspace,
    principal_id  identifier not null references principal,
    credential_id identifier not null,
    server_id     identifier not null,
    server        text not null,
    tool          text not null,
    fingerprint   text,
    status        text not null,
    decided_by    identifier references principal,
    created_at    timestamptz not null,
    expires_at    timestamptz not null
);
create index on tool_confirmation (workspace_id, id);
create index on tool_confirmation (credential_id, expires_at);
