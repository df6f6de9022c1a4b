-- What the webhook has yet to be told. A row is written with the thing that waits, and deleted once it is delivered.
create table notice (
    id           identifier primary key,
    workspace_id identifier not null references workspace,
    kind         text not null,
    subject_id   identifier not null,
    name         text not null,
    created_at   timestamptz not null default now(),
    dispatch_at  timestamptz not null default now(),
    unique (kind, subject_id)
);
create index on notice (dispatch_at);
