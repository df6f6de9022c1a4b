-- Shared by Connections and sign-ins, so the greater of the two moves whenever either does.
create sequence mcp_revision;

-- An external MCP server. Its header's value, or its client's secret, is in the vault.
create table mcp_connection (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    name         text not null,
    prefix       text not null,
    role         text not null,
    url          text not null,
    header_name  text,
    oauth        json,
    created_by   identifier not null references principal,
    created_at   timestamptz not null default now(),
    revision     bigint not null default nextval('mcp_revision'),
    unique (workspace_id, name),
    check (header_name is null or oauth is null)
);
create index on mcp_connection (workspace_id, id);

-- One person's consent at a Connection's authorization server. The tokens are in the vault.
create table mcp_sign_in (
    connection_id  identifier not null references mcp_connection on delete cascade,
    principal_id   identifier not null,
    workspace_id   identifier not null,
    scopes         text[] not null,
    missing_scopes text[] not null default '{}',
    signed_in_at   timestamptz not null default now(),
    revision       bigint not null unique default nextval('mcp_revision'),
    leases         bigint not null default 0,
    leased_until   timestamptz,
    -- When the token expires, if there is no refresh token.
    ends_at        timestamptz,
    primary key (connection_id, principal_id),
    foreign key (workspace_id, principal_id) references member on delete cascade
);
create index on mcp_sign_in (workspace_id, principal_id);

-- Tokens end with their sign-in, also when that ends because the person has left the Workspace.
create function drop_mcp_tokens() returns trigger language plpgsql as $$
begin
    delete from sealed_chunk where name = 'gateway-mcp-tokens/' || old.revision;
    return null;
end $$;

create trigger drop_mcp_tokens after delete on mcp_sign_in for each row execute function drop_mcp_tokens();

create trigger drop_held_tools after delete on mcp_connection for each row execute function drop_held_tools();
