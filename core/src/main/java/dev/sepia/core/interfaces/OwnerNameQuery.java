package dev.sepia.core.interfaces;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class OwnerNameQuery implements OwnerNames {
    private final JdbcClient jdbc;

    OwnerNameQuery(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public String of(Owner owner) {
        return switch (owner.kind()) {
            case WORKSPACE -> owner.id();
            case CAPSULE ->
                name("select concat_ws('/', name, nullif(environment, 'production')) from capsule where id = ?", owner);
            case RESOURCE -> name("select kind || ':' || name from resource where id = ?", owner);
        };
    }

    private String name(String query, Owner owner) {
        return jdbc.sql(query).param(owner.id()).query(String.class).optional().orElse(owner.id());
    }
}
