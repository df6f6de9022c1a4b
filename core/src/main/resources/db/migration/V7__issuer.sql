-- How a Principal signs in: with a password, or at the operator's OpenID Connect provider.
create table account (
    principal_id     identifier primary key references principal,
    email            text not null unique,
    email_verified   boolean not null,
    password_hash    text,
    provider_issuer  text,
    provider_subject text,
    unique (provider_issuer, provider_subject)
);

create table one_time_link (
    id           identifier primary key,
    hash         text not null unique,
    purpose      text not null,
    principal_id identifier references principal,
    workspace_id identifier references workspace,
    role         text,
    email        text,
    created_by   identifier not null references principal,
    created_at   timestamptz not null,
    expires_at   timestamptz not null,
    closed_at    timestamptz,
    -- An invitation does not outlive its author's membership.
    foreign key (workspace_id, created_by) references member on delete cascade
);
create index on one_time_link (workspace_id, id);
create index on one_time_link (principal_id);

create table attempt (
    key       text primary key,
    count     integer not null,
    resets_at timestamptz not null
);

-- The two tables of Spring Session.
create table spring_session (
    primary_id            char(36) primary key,
    session_id            char(36) not null unique,
    creation_time         bigint not null,
    last_access_time      bigint not null,
    max_inactive_interval integer not null,
    expiry_time           bigint not null,
    principal_name        text,
    number                bigint generated always as identity unique
);
create index on spring_session (expiry_time);
create index on spring_session (principal_name);

-- Anyone can begin a session by asking for a page, so only the newest of those without a sign-in are kept.
create function drop_old_visit() returns trigger language plpgsql as $$
begin
    delete from spring_session where number = new.number - 50000 and principal_name is null;
    return null;
end $$;

create trigger drop_old_visit after insert on spring_session for each row execute function drop_old_visit();

create table spring_session_attributes (
    session_primary_id char(36) not null references spring_session on delete cascade,
    attribute_name     text not null,
    attribute_bytes    bytea not null,
    primary key (session_primary_id, attribute_name)
);

create table oauth_client (
    id            identifier primary key,
    kind          text not null,
    name          text not null,
    redirect_uris text[] not null,
    scopes        text[] not null,
    secret_hash   text,
    workspace_id  identifier references workspace,
    capsule_id    identifier unique,
    first_party   boolean not null,
    used          boolean not null,
    created_at    timestamptz not null
);
create index on oauth_client (id) where kind in ('REGISTERED', 'CAPSULE');

insert into oauth_client (id, kind, name, redirect_uris, scopes, first_party, used, created_at)
values ('sepia-cli', 'COMMAND', 'The sepia command', '{http://127.0.0.1/callback}', '{admin}', false, true, now());

-- How one Capsule's client knows one person. It outlives the client, which an upgrade may drop and a later one restore.
create table pairwise_subject (
    subject      identifier primary key,
    client_id    identifier not null,
    principal_id identifier not null references principal,
    unique (client_id, principal_id)
);

create table oauth_grant (
    id           identifier primary key,
    client_id    identifier not null references oauth_client on delete cascade,
    principal_id identifier not null references principal,
    workspace_id identifier,
    resource     text,
    scopes       text[] not null,
    request      json not null,
    approved_at  timestamptz,
    expires_at   timestamptz not null,
    foreign key (workspace_id, principal_id) references member on delete cascade
);
create index on oauth_grant (principal_id, id);
create index on oauth_grant (client_id);
create index on oauth_grant (expires_at);

-- A spent token stays until it expires, so that a second use is recognised.
create table oauth_token (
    hash       text primary key,
    grant_id   identifier not null references oauth_grant on delete cascade,
    kind       text not null,
    scopes     text[] not null,
    api_scope  text,
    spent      boolean not null default false,
    expires_at timestamptz not null
);
create index on oauth_token (grant_id);
create index on oauth_token (expires_at);
