-- The prefix of a server's tools at the gateway. It is keyed by names, not ids, so a reinstalled Capsule gets its own back.
create table gateway_server_name (
    workspace_id   identifier not null references workspace,
    owner_name     text not null,
    own_name       text not null,
    name           text not null,
    primary key (workspace_id, owner_name, own_name),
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

-- A viewer is a Principal if the server sees who calls, and otherwise '' for everybody.
create table tool_listing (
    server_id identifier not null,
    viewer    identifier not null,
    run_id    identifier,
    listed_at timestamptz not null,
    primary key (server_id, viewer)
);

-- One row for each definition that a server has listed. The fingerprint covers the tool's name.
create table tool_review (
    id            identifier primary key,
    workspace_id  identifier not null references workspace,
    server_id     identifier not null,
    server        text not null,
    tool          text not null,
    fingerprint   text not null,
    definition    text not null,
    status        text not null,
    pinned_for    text[] not null,
    previous_id   identifier,
    run_id        identifier,
    first_seen_at timestamptz not null,
    decided_by    identifier references principal,
    decided_at    timestamptz,
    unique (server_id, fingerprint)
);
create index on tool_review (server_id, tool);
create index on tool_review (workspace_id, id);
create index on tool_review (workspace_id, status, id);
create index on tool_review (workspace_id, decided_at);

-- The one definition of "may be listed and called". Holding a definition for one viewer does not take it from another.
create function clears(review tool_review, viewer text) returns boolean immutable
    return review.status = 'APPROVED' or (review.status <> 'REJECTED' and viewer = any (review.pinned_for));

create table call_policy (
    workspace_id     identifier primary key references workspace,
    revision         bigint not null,
    document         json not null,
    calls_per_minute integer
);

create unlogged table call_rate (
    workspace_id identifier not null,
    principal_id identifier not null,
    since        timestamptz not null,
    calls        integer not null,
    primary key (workspace_id, principal_id)
);

-- The audit of calls. It has no foreign keys, which would lock a row for each call, and room on each page for the outcome.
create table tool_call (
    id              identifier primary key,
    workspace_id    identifier not null,
    principal_id    identifier not null,
    credential_id   identifier not null,
    server_id       identifier,
    server          text,
    revision        bigint,
    declared        json,
    tool            text not null,
    fingerprint     text,
    started_at      timestamptz not null,
    deadline        timestamptz not null,
    decision        text,
    rule            text,
    confirmation_id identifier,
    confirmed_by    identifier,
    outcome         text not null,
    duration_ms     bigint
) with (fillfactor = 90);
create index on tool_call (server_id, id);
create index on tool_call (workspace_id, id);
create index on tool_call (workspace_id, principal_id, id);

-- What one API server leaves for another. A mailbox stands for a question to a client, whose answer is in the vault.
create table gateway_mailbox (
    id         identifier primary key,
    answered   boolean not null default false,
    created_at timestamptz not null default now()
);

create unlogged table gateway_cancellation (
    id         identifier primary key,
    created_at timestamptz not null
);
create index on gateway_cancellation (created_at);

create table gateway_subscription (
    id         identifier primary key,
    uris       text[] not null,
    changed_at timestamptz not null
);

-- Clients that listen for changes are woken by whichever process changes an Interface or a binding.
create function announce_tools() returns trigger language plpgsql as $$
begin
    perform pg_notify('sepia', 'tools/' || new.workspace_id);
    return null;
end $$;

create trigger announce_tools after insert or update on interface
    for each row when (new.type = 'mcp.server') execute function announce_tools();
create trigger announce_tools after insert or update on interface_binding
    for each row when (new.interface_type = 'mcp.server') execute function announce_tools();

create function drop_held_tools() returns trigger language plpgsql as $$
begin
    delete from tool_review where server_id = old.id and status = 'HELD';
    return null;
end $$;

create trigger drop_held_tools after update on interface
    for each row when (new.phase = 'Retired') execute function drop_held_tools();

-- One round of retention. It returns whether more calls are due.
create function forget_calls(started_before timestamptz) returns boolean language plpgsql as $$
begin
    delete from tool_confirmation where created_at < now() - interval '1 day';
    delete from gateway_mailbox where created_at < now() - interval '1 day';
    delete from gateway_subscription where changed_at < now() - interval '30 days';
    delete from tool_call where id in (select id from tool_call order by id limit 10000) and started_at < started_before;
    return found;
end $$;
