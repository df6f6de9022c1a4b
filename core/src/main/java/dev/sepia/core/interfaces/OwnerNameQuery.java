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
        return owner.capsule()
                .flatMap(capsule -> jdbc.sql(
                                "select concat_ws('/', name, nullif(environment, 'production')) from capsule where id = ?")
                        .param(capsule.value())
                        .query(String.class)
                        .optional())
                .orElse(owner.id());
    }
}
