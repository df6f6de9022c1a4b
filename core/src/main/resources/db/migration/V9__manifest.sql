-- The standing bindings that sign-ins to a Capsule have granted, so that its update or its end can take them back.
create table consumed_binding (
    binding_id identifier primary key references interface_binding,
    capsule_id identifier not null references capsule
);
create index on consumed_binding (capsule_id);
