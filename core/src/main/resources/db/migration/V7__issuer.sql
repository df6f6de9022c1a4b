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
    created_at    timestamptz not null
);

-- How one Capsule's client knows one person.
create table pairwise_subject (
    subject      identifier primary key,
    client_id    identifier not null references oauth_client on delete cascade,
    principal_id identifier not null references principal,
    unique (client_id, principal_id)
);
